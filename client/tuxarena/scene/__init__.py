"""A picture described once, for the window, the terminal and image files."""
