"""The browser client: its page, and what is built for it from a level. See docs/browser.md."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
"""The page and its modules."""
