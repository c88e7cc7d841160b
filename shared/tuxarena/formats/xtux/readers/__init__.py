"""From the text of XTux's files to their dataclasses."""
