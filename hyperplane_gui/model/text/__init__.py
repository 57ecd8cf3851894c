"""The sentences that the window, the figures and the command line show."""
