"""Write a bot: subclass Bot and decide what to do with each view."""
