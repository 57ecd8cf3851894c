"""Pictures of the panes: on the clipboard, in files and from the command line."""
