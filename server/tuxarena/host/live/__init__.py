"""Changing a server's settings while its players stay connected."""
