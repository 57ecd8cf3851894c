"""Arrays in, arrays out: every definition that the app shows, written once."""
