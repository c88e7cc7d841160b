"""Filling in the pages in templates/. Every value is escaped."""

from datetime import datetime
from functools import cache
from pathlib import Path
from time import time
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from tuxarena.text import as_clock, as_duration

if TYPE_CHECKING:
    from jinja2 import Environment


def render(name: str, context: dict[str, Any]) -> str:
    return _environment().get_template(f"{name}.html").render(context)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["link"] = _link
    environment.filters.update(ago=_ago, clock=lambda seconds: as_clock(round(seconds)))
    return environment


def _link(path: str, **query: object) -> str:
    given = urlencode({key: value for key, value in query.items() if value})
    return f"{path}?{given}" if given else path


def _ago(moment: datetime) -> str:
    return f"{as_duration(time() - moment.timestamp())} ago"
