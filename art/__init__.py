"""The program that draws the bundled pictures. Run it as `python -m art`."""
