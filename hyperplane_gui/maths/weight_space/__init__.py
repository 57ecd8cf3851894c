"""The space of weights, in which each sample is a constraint: slices, solutions and loss maps."""
