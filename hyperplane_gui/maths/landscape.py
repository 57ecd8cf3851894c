"""Maps of how well each point of a weight-space slice does."""

from typing import Literal

Measure = Literal["mistakes", "perceptron_loss", "distance_sum", "geometric_margin", "log_loss"]
