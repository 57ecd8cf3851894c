"""Lessons and practice in the window."""
