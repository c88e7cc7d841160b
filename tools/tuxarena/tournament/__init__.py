"""A round robin among the bots in a folder: its entries, its kept games and its report."""
