"""The bots that `tuxarena new --bot` writes."""

from enum import StrEnum
from pathlib import Path

from tuxarena.cli.output import say
from tuxarena.shell import command_line

STARTERS = Path(__file__).with_name("starters")


class Language(StrEnum):
    PYTHON = "python"
    JAVASCRIPT = "javascript"


def starter_files(language: Language, folder: Path) -> dict[Path, Path]:
    """Each file by where its copy goes."""
    files = sorted(file for file in (STARTERS / language).iterdir() if file.is_file())
    return {folder / file.name: file for file in files}


def say_next_steps(language: Language, folder: Path) -> None:
    file = folder / ("bot.py" if language is Language.PYTHON else "bot.js")
    match = f"tuxarena match --mode HOLYWAR --bot {command_line(f'{folder}/')} --bot easy"
    say(f"The file to edit is {file}. Next:")
    say(f"  {match} --record duel.tuxrec")
    say("  tuxarena replay duel.tuxrec --browser")
    say(f"  {match} --games 20")
