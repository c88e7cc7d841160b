"""Seeded matches between bots, at full speed and with no sockets."""
