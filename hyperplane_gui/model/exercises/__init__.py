"""Exercises in small whole numbers, for practice and for homework."""
