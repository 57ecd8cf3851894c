"""Boxes, lines, polygons, hulls, the sphere, and the planes and cameras that show them."""
