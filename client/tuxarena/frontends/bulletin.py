"""What is said during a game: notices, chat, kills, scores and the result."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tuxarena.protocol.messages import Chat, Error, Kill, LevelStart, Message, Notice, Result, Score
from tuxarena.scene import Label, Panel, Remark, Sound, SoundName, theme

MOST_REMARKS = {"top": 3, "left": 7, "right": 5}
LEAST_SECONDS = {"top": 3, "left": 9, "right": 5}
READING_SECONDS_A_LETTER = 0.04
FADE_SECONDS = 0.5
FADE_STEP = 17


class Pinned(NamedTuple):
    remark: Remark
    until: float


class Bulletin:
    def __init__(self) -> None:
        self.result: Result | None = None
        self._pinned = {place: deque[Pinned](maxlen=most) for place, most in MOST_REMARKS.items()}
        self._sounds: set[SoundName] = set()

    def hear(self, news: Message, now: float) -> None:
        match news:
            case Chat():
                self.pin(Remark(news.text, theme.INK, "left", news.name), now, "chime")
            case Notice(kind="server"):
                self.pin(Remark(news.text, theme.ICE, "left"), now)
            case Notice():
                colour = theme.GOLD if news.kind == "objective" else theme.INK
                self.pin(Remark(news.text, colour, "top"), now)
            case Kill():
                self.pin(Remark(news.text or _obituary(news), theme.RED, "right"), now)
            case Error():
                self.pin(Remark(as_sentence(news.message), theme.RED, "top"), now, "refuse")
            case Result():
                self.result = news
                self._sounds.add("fanfare")
            case LevelStart():
                self.result = None
                self._pinned["top"].clear()

    def pin(self, remark: Remark, now: float, sound: SoundName | None = None) -> None:
        """A notice that is already up stays longer, and is not shown twice."""
        pinned = self._pinned[remark.place]
        if remark.place == "top" and pinned and pinned[-1].remark == remark:
            pinned.pop()
        seconds = LEAST_SECONDS[remark.place] + READING_SECONDS_A_LETTER * len(remark.text[:200])
        pinned.append(Pinned(remark, now + seconds))
        if sound:
            self._sounds.add(sound)

    def remarks(self, now: float, *, with_old_chat: bool = False) -> list[Remark]:
        remarks = []
        for place, pinned in self._pinned.items():
            for remark, until in pinned:
                if with_old_chat and place == "left":
                    remarks.append(remark)
                elif until > now:
                    alpha = round(255 * min((until - now) / FADE_SECONDS, 1))
                    remarks.append(replace(remark, alpha=alpha // FADE_STEP * FADE_STEP))
        return remarks

    def take_sounds(self) -> list[Sound]:
        names, self._sounds = self._sounds, set()
        return [Sound(name) for name in names]


def as_sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _obituary(kill: Kill) -> str:
    if kill.killer in (None, kill.victim):
        return f"{kill.victim} died"
    return f"{kill.killer} got {kill.victim}" + (f" ({kill.weapon})" if kill.weapon else "")


def scores_panel(scores: Sequence[Score], you: int) -> Panel:
    return Panel("Scores", _standings(scores, you) or [Label("Nobody is playing.")], "centre")


def result_panel(result: Result, you: int) -> Panel:
    title = f"{result.winner} wins" if result.winner else "Game over"
    reason = Label(as_sentence(result.reason), colour=theme.DIM)
    return Panel(title, [reason, Label(""), *_standings(result.scores, you)], "centre")


def _standings(scores: Sequence[Score], you: int) -> list[Label]:
    return [
        Label(f"{place}.  {each.name}", str(each.score), theme.GOLD if each.id == you else None)
        for place, each in enumerate(scores, 1)
    ]
