"""Classifiers that were fitted elsewhere: by scikit-learn, or by an earlier `train`."""
