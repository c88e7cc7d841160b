"""Rooms, seats and the tick loop, served over WebSockets."""
