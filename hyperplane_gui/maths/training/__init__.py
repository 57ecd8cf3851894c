"""What the learners share: their settings, the kinds of run, and the loops that extend them."""
