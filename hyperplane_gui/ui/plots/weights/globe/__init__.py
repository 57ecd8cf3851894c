"""All of weight space on a globe: a sample is a great circle, the weights are a point."""
