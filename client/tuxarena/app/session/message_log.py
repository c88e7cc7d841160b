"""What is said during a game: notices, chat, kills and the result."""

from collections import deque
from collections.abc import Container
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


class TimedRemark(NamedTuple):
    remark: Remark
    until: float


class MessageLog:
    """Keeps recent chat, kills and notices on the screen, until they fade."""

    def __init__(self, chat_side: Literal["left", "right"] = "left") -> None:
        self.result: Result | None = None
        self._chat_side = chat_side
        self._you = 0
        self._seconds_shown = 0.0
        self._remarks = {place: deque[TimedRemark](maxlen=n) for place, n in MOST_REMARKS.items()}
        self._sounds: set[SoundName] = set()

    def age(self, seconds: float) -> None:
        """The remarks have been in view for this much longer."""
        self._seconds_shown += seconds

    def on_message(self, news: Message) -> None:
        match news:
            case Welcome():
                self._you = news.you
            case Chat() if news.team:
                speaker = f"[team] {news.name}"
                self._add(Remark(news.text, theme.ICE, self._chat_side, speaker), "chime")
            case Chat():
                self._add(Remark(news.text, theme.INK, self._chat_side, news.name), "chime")
            case Notice(kind="server"):
                self._add(Remark(news.text, theme.ICE, self._chat_side))
            case Notice():
                colour = theme.GOLD if news.kind == "objective" else theme.INK
                self._add(Remark(news.text, colour, "top"))
            case Kill():
                self._add(Remark(news.text or _kill_text(news), self._colour_of(news), "right"))
            case Error():
                self._add(Remark(as_sentence(news.message), theme.RED, "top"), "refuse")
            case Result():
                self.result = news
                self._sounds.add("fanfare")
            case LevelStart():
                self.result = None
                self._remarks["top"].clear()

    def withdraw(self, texts: Container[str]) -> None:
        """Drop the notices that say what is on the screen already."""
        notices = self._remarks["top"]
        for each in [each for each in notices if each.remark.text in texts]:
            notices.remove(each)

    def remarks(self, *, with_old_chat: bool = False) -> list[Remark]:
        remarks, now = [], self._seconds_shown
        for place, shown in self._remarks.items():
            for remark, until in shown:
                if with_old_chat and place == self._chat_side:
                    remarks.append(remark)
                elif until > now:
                    alpha = round(255 * min((until - now) / FADE_SECONDS, 1))
                    remarks.append(replace(remark, alpha=alpha // FADE_STEP * FADE_STEP))
        return remarks

    def take_sounds(self) -> list[Sound]:
        names, self._sounds = self._sounds, set()
        return [Sound(name) for name in names]

    def _add(self, remark: Remark, sound: SoundName | None = None) -> None:
        """A notice that is already up stays longer, and is not shown twice."""
        shown = self._remarks[remark.place]
        if remark.place == "top" and shown and shown[-1].remark == remark:
            shown.pop()
        seconds = LEAST_SECONDS[remark.place] + READING_SECONDS_A_LETTER * len(remark.text[:200])
        shown.append(TimedRemark(remark, self._seconds_shown + seconds))
        if sound:
            self._sounds.add(sound)

    def _colour_of(self, kill: Kill) -> Colour:
        if kill.victim_id == self._you:
            return theme.RED
        return theme.GOLD if kill.killer_id == self._you else theme.INK


def _kill_text(kill: Kill) -> str:
    if kill.killer in (None, kill.victim):
        return f"{kill.victim} died"
    return f"{kill.killer} killed {kill.victim}" + (f" ({kill.weapon})" if kill.weapon else "")
