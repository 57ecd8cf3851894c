"""Scene files. The format is described in docs/scenes.md."""
