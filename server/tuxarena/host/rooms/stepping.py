"""Playing one room's ticks, on the event loop or in a thread, and sending what they yield."""

from time import thread_time

from tuxarena.host.logs import RoomLog
from tuxarena.host.net.stream import Traffic
from tuxarena.host.rooms.inbox import Inbox
from tuxarena.host.rooms.pacing import Change, Pace
from tuxarena.host.rooms.runner import MatchRunner
from tuxarena.host.rooms.seats import Batch, Seating
from tuxarena.matches.match import Match

SLOWED = "This room is too much work for the server, so it runs slower than usual."
RECOVERED = "The room is back to full speed."


class Stepper:
    def __init__(
        self, match: Match, runner: MatchRunner, inbox: Inbox, seating: Seating, traffic: Traffic
    ) -> None:
        self.pace = Pace()
        self._match = match
        self._runner = runner
        self._inbox = inbox
        self._seating = seating
        self._traffic = traffic

    def step(self) -> bool:
        """Tells whether the level is over, unless a thread now has the match."""
        if self._inbox.crowded:
            self.step_in_thread()
            return False
        self._inbox.empty()
        if self._match.begin_step():
            self._runner.act_in_thread(self._finish_step, _deliver)
            return False
        _deliver(self._finish_step())
        return self._match.game.outcome is not None

    def step_in_thread(self) -> None:
        apply_messages = self._inbox.take()

        def step() -> list[Batch]:
            began = thread_time()
            apply_messages()
            starts_a_level = self._match.begin_step()
            playing_seconds = thread_time() - began
            batches = self._finish_step()
            self.pace.took(playing_seconds if starts_a_level else thread_time() - began)
            return batches

        self._runner.act_in_thread(step, _deliver)

    def flush(self) -> None:
        """Send what has happened since the last tick."""
        _deliver(self._seating.batches(self._traffic))

    def report_pace(self, log: RoomLog) -> None:
        """Tell the host and the players, if the room has slowed down or recovered."""
        change = self.pace.change()
        if change is Change.SLOWED:
            milliseconds, map = self.pace.peak_seconds * 1000, self._match.level.map
            log.warning("slowed down, since a tick of %s takes %.0f ms", map, milliseconds)
            self._match.announce(SLOWED)
        elif change is Change.RECOVERED:
            log.info("back to full speed")
            self._match.announce(RECOVERED)

    def _finish_step(self) -> list[Batch]:
        self._match.finish_step()
        return self._seating.batches(self._traffic)


def _deliver(batches: list[Batch]) -> None:
    for connection, messages in batches:
        connection.send_transcoded(messages)
