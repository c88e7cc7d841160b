"""Running a server from afar."""
