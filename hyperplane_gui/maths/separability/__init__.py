"""Whether a hyperplane separates the samples, decided exactly by a nearest-point search."""
