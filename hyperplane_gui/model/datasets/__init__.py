"""Where data come from: examples, worked examples and a caller's arrays."""
