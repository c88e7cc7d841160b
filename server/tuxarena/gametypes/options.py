"""A game type's options: declaring them, and checking what a host gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

import msgspec

from tuxarena.errors import TuxarenaError
from tuxarena.text import SWITCH_WORDS, key_meant, quoted, suggestion_or_list

T = TypeVar("T")
LARGEST = 10**9


@dataclass(frozen=True, slots=True)
class Option:
    type: type
    default: Any
    help: str
    least: float
    most: float
    choices: tuple[str, ...]

    @property
    def expected(self) -> str:
        """What a value must be, in words."""
        choices = ", ".join(self.choices)
        if self.type is bool:
            return "true or false"
        if self.type is str:
            return f"one of {choices}" if choices else "text"
        if self.type is tuple:
            return f"{f'any of {choices}' if choices else 'names'}, with commas between, or none"
        number = "a whole number" if self.type is int else "a number"
        return f"{number} from {self.least:,} to {self.most:,}"

    def checked(self, name: str, given: object) -> Any:
        """From a value of its type, or from text as it is typed. Raises a TuxarenaError."""
        try:
            return self._converted(given)
        except (ValueError, msgspec.ValidationError):
            raise TuxarenaError(
                f"the option {name} takes {self.expected}, not {quoted(str(given))}"
            ) from None

    def _converted(self, given: object) -> Any:
        if self.type is str:
            return self._chosen(msgspec.convert(given, str))
        if self.type is tuple:
            listed = given.replace(",", " ").split() if isinstance(given, str) else given
            words = msgspec.convert(listed, list[str])
            nothing = [word.lower() for word in words] == ["none"]
            return () if nothing else tuple(map(self._chosen, words))
        if isinstance(given, str):
            given = given.strip().lower()
        if self.type is bool:
            return msgspec.convert(SWITCH_WORDS.get(str(given), given), bool, strict=False)
        number = self.type(given) if isinstance(given, str) else msgspec.convert(given, self.type)
        if not self.least <= number <= self.most:
            raise ValueError
        return number

    def _chosen(self, word: str) -> str:
        if not self.choices:
            return word
        return self.choices[[each.lower() for each in self.choices].index(word.lower())]


def option(
    default: T,
    help: str,
    *,
    least: float = 0,
    most: float = LARGEST,
    choices: Sequence[str] = (),
) -> T:
    """Declare something that a host can set. Read it as an attribute of the game type.

    Its type is that of the default: bool, int, float, str, or a tuple of str.
    """
    if type(default) not in (bool, int, float, str, tuple):
        raise TypeError("an option's default is a bool, an int, a float, a str or a tuple of str")
    declared = Option(type(default), default, help, least, most, tuple(choices))
    declared.checked("declared here", default)
    return cast(T, declared)


def options_of(gametype: type) -> dict[str, Option]:
    """Its own and those that it inherits. A plain value in a subclass is a new default."""
    options: dict[str, Option] = {}
    for base in reversed(gametype.__mro__):
        for name, value in vars(base).items():
            if isinstance(value, Option):
                options[name] = value
            elif name in options:
                options[name] = replace(options[name], default=options[name].checked(name, value))
    return options


def defaults_of(gametype: type) -> dict[str, Any]:
    return {name: each.default for name, each in options_of(gametype).items()}


def checked_options(gametype: type, given: Mapping[str, object]) -> dict[str, Any]:
    """The values that were given, each of its option's type. Raises a TuxarenaError."""
    options, values = options_of(gametype), {}
    for key, value in given.items():
        name = key_meant(key, options)
        if name not in options:
            hint = suggestion_or_list(name, options)
            raise TuxarenaError(f"this game type has no option {quoted(key)}{hint}")
        values[name] = options[name].checked(name, value)
    return values
