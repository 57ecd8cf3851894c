"""The commands of the Edit, Data, View and Train menus, and their dialogs."""
