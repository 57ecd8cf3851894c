"""Optimisers for logistic regression and the support vector machine."""
