"""The pen, arrows and labels, over any view."""
