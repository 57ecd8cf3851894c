"""Where data come from: examples, textbook exercises and a caller's arrays."""
