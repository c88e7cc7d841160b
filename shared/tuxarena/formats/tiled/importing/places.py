"""Where in a Tiled file a problem lies, in the words that Tiled shows."""

from dataclasses import dataclass
from pathlib import Path

from tuxarena.formats.problems import DataError, Problem, Report, Severity


@dataclass(frozen=True, slots=True)
class Place:
    file: Path
    line: int = 1
    label: str = ""
    """Such as "object 12". The whole file has none."""

    def at_cell(self, column: int, row: int) -> "Place":
        return Place(self.file, self.line, f"{self.label}, cell {column}, {row}")

    def problem(self, severity: Severity, message: str) -> Problem:
        return Problem(severity, str(self.file), self.line, self._labelled(message))

    def error(self, message: str) -> DataError:
        return DataError([self.problem("error", message)])

    def warn(self, report: Report, message: str) -> None:
        report.warning(self.line, self._labelled(message))

    def _labelled(self, message: str) -> str:
        return f"{self.label}: {message}" if self.label else message


class Budget:
    """A limit on work that a small file could ask for without end."""

    def __init__(self, amount: int, complaint: str) -> None:
        self._left = amount
        self._complaint = complaint

    def spend(self, amount: int, place: Place) -> None:
        """Call it before the work. Raises a DataError."""
        self._left -= amount
        if self._left < 0:
            raise place.error(self._complaint)
