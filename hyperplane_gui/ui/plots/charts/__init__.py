"""Plots of one quantity against another: in the third pane, the tabs and the training bar."""
