"""What the client does in every game: menus, settings, and the session in a room."""
