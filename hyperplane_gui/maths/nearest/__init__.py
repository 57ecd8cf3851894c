"""The point of a convex hull nearest the origin, which settles separability and margins."""
