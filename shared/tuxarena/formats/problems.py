"""What a reader has to say about a file."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Generic, Literal, TypeVar

from tuxarena.errors import TuxarenaError
from tuxarena.text import printable

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
Severity = Literal["error", "warning"]
MAX_LISTED = 2000
"""Of each severity, in one report."""


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault and its remedy. Lines count from 1; a fault of the whole file is on line 1."""

    severity: Severity
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return printable(f"{self.file}:{self.line}: {self.severity}: {self.message}")


class DataError(TuxarenaError):
    """Files that cannot be used, with every reason."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


@dataclass(frozen=True, slots=True)
class Reading(Generic[T_co]):
    """As much as a reader made of a file, which may be nothing, and all the problems it met."""

    value: T_co | None
    problems: tuple[Problem, ...] = ()

    @property
    def errors(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self.problems if problem.severity == "error")

    def require(self) -> T_co:
        """The value, or a DataError if there was any error."""
        if self.value is None or self.errors:
            raise DataError(self.errors)
        return self.value


class Report:
    """Gathers the problems of one file, and of the files that it names."""

    def __init__(self, file: Traversable | str) -> None:
        self.file = str(file)
        self.problems: list[Problem] = []
        self._counts: Counter[Severity] = Counter()

    def error(self, line: int, message: str) -> None:
        self._add("error", line, message)

    def warning(self, line: int, message: str) -> None:
        self._add("warning", line, message)

    def _add(self, severity: Severity, line: int, message: str) -> None:
        earlier = self._counts[severity]
        self._counts[severity] += 1
        if earlier == MAX_LISTED:
            message = f"{severity}s after the first {MAX_LISTED:,} are not listed"
        if earlier <= MAX_LISTED:
            self.problems.append(Problem(severity, self.file, line, message))

    def include(self, reading: Reading[T]) -> T | None:
        """Take over another reading's problems, and give its value."""
        self.problems += reading.problems
        return reading.value

    def reading(self, value: T | None) -> Reading[T]:
        return Reading(value, tuple(self.problems))
