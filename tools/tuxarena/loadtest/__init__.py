"""Many simulated players, and a report of how a server bore them."""
