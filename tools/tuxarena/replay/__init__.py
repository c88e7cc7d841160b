"""Watching a recording in a window, a terminal or a browser."""
