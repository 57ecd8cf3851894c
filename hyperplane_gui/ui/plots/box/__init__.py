"""The 3-D views: the box of three features, and the score surface."""
