"""Three to ten classes: each has a row of weights, and the greatest score wins."""
