"""A slice of weight space: a sample is a line, the weights are a point."""
