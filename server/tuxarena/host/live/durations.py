"""Reading a length of time as people type it: "90s", "1h30m", "1.5h" or "10 minutes"."""

import re

UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 24 * 3600, "w": 7 * 24 * 3600}
UNIT = r"s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?"
PART = re.compile(rf"(\d{{1,6}}(?:\.\d+)?) ?({UNIT})")
DURATION = re.compile(f"(?:{PART.pattern})+")


def seconds_in(text: str) -> float | None:
    """None for what is no length of time, such as a number without a unit."""
    if not DURATION.fullmatch(text := text.lower()):
        return None
    return sum(float(number) * UNIT_SECONDS[unit[0]] for number, unit in PART.findall(text))
