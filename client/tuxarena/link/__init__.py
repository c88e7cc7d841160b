"""A client's connection to a server. It knows no game."""
