"""Weight space: its views, and the styles of samples and classifiers that they share."""
