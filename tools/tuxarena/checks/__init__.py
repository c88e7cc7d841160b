"""What is wrong with a map, beyond what stops it from loading."""
