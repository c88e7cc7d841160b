"""What a player knows, built from the server's messages."""
