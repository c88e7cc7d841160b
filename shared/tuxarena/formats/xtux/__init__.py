"""XTux's files: maps, tile tables, `entities` and `weapons`."""
