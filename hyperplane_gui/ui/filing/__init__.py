"""Opening and saving in the window, and getting work back after a crash."""
