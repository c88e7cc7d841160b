"""The rules of the tactics game, over a position that never changes."""
