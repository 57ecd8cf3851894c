"""The Help menu, the list of keys and the first hints."""
