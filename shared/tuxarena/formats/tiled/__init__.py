"""Maps of the Tiled editor, to and from XTux maps.

`importing` makes an XTux map's files from a Tiled map, and the XTux readers take it from there.
`exporting` does the reverse. `vocabulary` holds the names that the two agree on.
"""
