"""Lesson files. The format is described in docs/lessons.md."""
