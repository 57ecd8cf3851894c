"""Slides or a lesson as one PDF or one web page."""
