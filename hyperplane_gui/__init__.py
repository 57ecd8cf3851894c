"""The geometry of linear classifiers, in two linked panes that you can grab."""
