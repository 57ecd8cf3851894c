"""Self-contained HTML: figures, and runs that can be scrubbed."""
