"""Controls and layout helpers that the panels share."""
