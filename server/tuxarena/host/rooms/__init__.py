"""Rooms: each is a match, with its seats, chat, votes, bots and levels."""
