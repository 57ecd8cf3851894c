"""Comparing someone's own path of weights with the textbook perceptron's."""
