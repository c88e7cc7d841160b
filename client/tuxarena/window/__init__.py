"""Shows scenes in a pygame window. It knows no game."""
