"""Which Hyperplane this is."""

VERSION = "1.0.0"
"""Not read from the package's metadata, which a bare checkout lacks."""
