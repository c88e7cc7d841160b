"""A run of levels: inputs in, messages out, and no I/O."""
