"""Data space: a sample is a point, the weights are a line."""
