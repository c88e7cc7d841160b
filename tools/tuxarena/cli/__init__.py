"""The tuxarena command."""
