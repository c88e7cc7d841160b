"""What a host can choose, and the file in which they say it."""
