"""One level of each game, with no I/O."""
