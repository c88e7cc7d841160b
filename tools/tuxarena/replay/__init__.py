"""Watching a recording in either client."""
