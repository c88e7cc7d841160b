"""From an XTux map to a Tiled map that is pleasant to edit."""
