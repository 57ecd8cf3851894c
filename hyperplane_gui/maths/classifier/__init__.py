"""One linear classifier on labelled samples: its scores, mistakes, margins and probabilities."""
