"""One file a panel or dialog."""
