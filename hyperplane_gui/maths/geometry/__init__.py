"""Boxes, lines, polygons, hulls and the sphere. Nothing here knows about learning."""
