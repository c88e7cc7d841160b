"""Playing or watching in one room, from joining it to leaving."""
