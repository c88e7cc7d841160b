"""What the server, the clients and the bots of xtux must compute alike."""
