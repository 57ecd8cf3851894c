"""The bars round the panes, and the tabs of the side panel."""
