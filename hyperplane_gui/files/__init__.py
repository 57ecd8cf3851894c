"""Tables in, scenes in and out, tables out."""
