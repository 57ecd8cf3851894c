"""The small plots: the timeline, the weights' bars, the sigmoid and the reliability diagram."""
