"""How a bot is named in a flag or a config.

After an optional `NAME=` comes `exec:COMMAND`, `file.py[:Class]`, a zip, a path to a folder, or
the name of a built-in bot.
"""

import re

BOT_SPEC = re.compile(
    r"""
    (?: (?!exec:) (?P<name>[^=/\\]+) = )?
    (?: exec: (?P<command>.*)
      | (?P<file> .+\.(?:py|zip) | .*[/\\][^:]* ) (?: : (?P<cls>\w+) )?
      | (?P<builtin>.*)
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
