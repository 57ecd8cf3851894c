"""Slides in the window: making them, and giving a talk from them."""
