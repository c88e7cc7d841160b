"""Readers for the files that people write by hand."""
