"""Tables in, scenes in and out, lessons in, and text out."""
