"""Shows scenes in a terminal. It knows no game."""
