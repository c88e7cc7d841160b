"""From a Tiled map to the files of an XTux map."""
