"""How a bot is named in a flag or a config: `[NAME=]builtin` or `[NAME=]file.py[:Class]`."""

import re

BOT_SPEC = re.compile(
    r"(?:(?P<name>[^=/\\]+)=)?(?:(?P<file>.+\.py)(?::(?P<cls>\w+))?|(?P<builtin>.*))", re.IGNORECASE
)
