"""What the server and its clients must compute alike."""
