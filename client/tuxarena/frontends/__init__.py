"""How each game looks and what its keys do, and the interface that the application calls."""
