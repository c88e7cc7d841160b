"""The menu that works any page, and the pages that belong to no game."""
