"""What is said during a game: notices, chat, kills and the result."""

from collections import deque
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tuxarena.protocol.messages import (
    Chat,
    Error,
    Kill,
    LevelStart,
    Message,
    Notice,
    Result,
    Welcome,
)
from tuxarena.scene import Colour, Remark, Sound, SoundName, theme
from tuxarena.text import as_sentence

MOST_REMARKS = {"top": 3, "left": 7, "right": 4}
LEAST_SECONDS = {"top": 3, "left": 9, "right": 5}
READING_SECONDS_A_LETTER = 0.04
FADE_SECONDS = 0.5
FADE_STEP = 17


class Pinned(NamedTuple):
    remark: Remark
    until: float


class Bulletin:
    def __init__(self, chatter: Literal["left", "right"] = "left") -> None:
        self.result: Result | None = None
        self._chatter = chatter
        self._you = 0
        self._seconds_shown = 0.0
        self._pinned = {place: deque[Pinned](maxlen=most) for place, most in MOST_REMARKS.items()}
        self._sounds: set[SoundName] = set()

    def age(self, seconds: float) -> None:
        """The remarks have been in view for this much longer."""
        self._seconds_shown += seconds

    def hear(self, news: Message) -> None:
        match news:
            case Welcome():
                self._you = news.you
            case Chat():
                self._pin(Remark(news.text, theme.INK, self._chatter, news.name), "chime")
            case Notice(kind="server"):
                self._pin(Remark(news.text, theme.ICE, self._chatter))
            case Notice():
                colour = theme.GOLD if news.kind == "objective" else theme.INK
                self._pin(Remark(news.text, colour, "top"))
            case Kill():
                self._pin(Remark(news.text or _obituary(news), self._colour_of(news), "right"))
            case Error():
                self._pin(Remark(as_sentence(news.message), theme.RED, "top"), "refuse")
            case Result():
                self.result = news
                self._sounds.add("fanfare")
            case LevelStart():
                self.result = None
                self._pinned["top"].clear()

    def remarks(self, *, with_old_chat: bool = False) -> list[Remark]:
        remarks, now = [], self._seconds_shown
        for place, pinned in self._pinned.items():
            for remark, until in pinned:
                if with_old_chat and place == self._chatter:
                    remarks.append(remark)
                elif until > now:
                    alpha = round(255 * min((until - now) / FADE_SECONDS, 1))
                    remarks.append(replace(remark, alpha=alpha // FADE_STEP * FADE_STEP))
        return remarks

    def take_sounds(self) -> list[Sound]:
        names, self._sounds = self._sounds, set()
        return [Sound(name) for name in names]

    def _pin(self, remark: Remark, sound: SoundName | None = None) -> None:
        """A notice that is already up stays longer, and is not shown twice."""
        pinned = self._pinned[remark.place]
        if remark.place == "top" and pinned and pinned[-1].remark == remark:
            pinned.pop()
        seconds = LEAST_SECONDS[remark.place] + READING_SECONDS_A_LETTER * len(remark.text[:200])
        pinned.append(Pinned(remark, self._seconds_shown + seconds))
        if sound:
            self._sounds.add(sound)

    def _colour_of(self, kill: Kill) -> Colour:
        if kill.victim_id == self._you:
            return theme.RED
        return theme.GOLD if kill.killer_id == self._you else theme.INK


def _obituary(kill: Kill) -> str:
    if kill.killer in (None, kill.victim):
        return f"{kill.victim} died"
    return f"{kill.killer} got {kill.victim}" + (f" ({kill.weapon})" if kill.weapon else "")
