"""Bots of different styles, against which strength.py measures `expert`."""
