"""How a scene is shown: the display settings, the ranges of the panes and the export options."""
