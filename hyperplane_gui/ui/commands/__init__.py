"""Everything that the user can ask for by name, one file a menu."""
