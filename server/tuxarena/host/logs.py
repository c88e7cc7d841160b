"""The log, on standard error: lines for people, or JSON lines."""

import json
import logging
import queue
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from threading import Thread

from tuxarena.text import printable

MAX_WAITING_LINES = 10_000
FLUSH_SECONDS = 0.3
STANDARD_ERROR = 2

log = logging.getLogger("tuxarena.host")
RoomLog = logging.LoggerAdapter[logging.Logger]


def room_log(room: str) -> RoomLog:
    return logging.LoggerAdapter(log, {"room": room})


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        room = f"[{record.room}] " if hasattr(record, "room") else ""
        level = f"{record.levelname.lower()}: " if record.levelno > logging.INFO else ""
        lines = [f"{self.formatTime(record, '%F %T')} {room}{level}{record.getMessage()}"]
        if record.exc_info:
            lines += (f"  {line}" for line in self.formatException(record.exc_info).split("\n"))
        return "\n".join(map(printable, lines))


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "room": getattr(record, "room", None),
            "message": printable(record.getMessage()),
        }
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        return json.dumps(fields)


class _Background(logging.Handler):
    """Writes in a thread, and drops lines sooner than have a tick wait for whoever reads them."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.Queue[str | None] = queue.Queue(MAX_WAITING_LINES)
        self._writer = Thread(target=self._write, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(self.format(record))

    def finish(self) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(None)
            self._writer.join(FLUSH_SECONDS)

    def _write(self) -> None:
        # Not sys.stderr: a write that is stuck would hold its lock, and so hold up the exit.
        with open(STANDARD_ERROR, "wb", buffering=0, closefd=False) as stream:
            while (line := self._lines.get()) is not None:
                with suppress(OSError):
                    stream.write(f"{line}\n".encode())


@contextmanager
def logging_as(log_format: str) -> Iterator[None]:
    handler = _Background()
    handler.setFormatter(JsonLines() if log_format == "json" else TextLines())
    logging.root.addHandler(handler)
    log.setLevel(logging.INFO)
    logging.captureWarnings(True)
    try:
        yield
    finally:
        logging.captureWarnings(False)
        logging.root.removeHandler(handler)
        handler.finish()
