"""Which node has which room."""
