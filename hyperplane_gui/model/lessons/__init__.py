"""Lessons and practice as values: what is asked, and whether it has been done."""
