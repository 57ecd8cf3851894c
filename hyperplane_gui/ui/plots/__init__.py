"""Panes, their layers and their gestures."""
