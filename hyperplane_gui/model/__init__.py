"""What the user works on, as immutable values: the scene, its edits and how it is shown."""
