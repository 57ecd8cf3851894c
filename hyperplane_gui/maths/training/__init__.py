"""The learners, and the record of a run."""
