"""What `expert` knows how to do, one skill to a module."""
