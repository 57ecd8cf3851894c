"""Three or more classes, in both panes and in the confusion table."""
