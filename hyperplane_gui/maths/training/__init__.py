"""What the learners share: their settings, the record of a run, and the perceptron's loop."""
