"""Opening and saving in the window, and recovery after a crash."""
