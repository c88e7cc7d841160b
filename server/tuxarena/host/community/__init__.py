"""What a server remembers of its players, kept out of the way of its ticks."""
