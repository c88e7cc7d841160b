"""What the server, the bots and `check` must agree on about mice. None of it needs the engine."""
