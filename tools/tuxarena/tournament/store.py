"""The finished games, kept in a folder so that none is played twice.

Each has a file of results, which is written last, and a recording. The recordings' packs are kept
apart, since they are large and mostly the same.
"""

import hashlib
from pathlib import Path

import msgspec

from tuxarena.lockstep.reports import MatchReport
from tuxarena.lockstep.workers import Played
from tuxarena.matches.recording import Recording
from tuxarena.matches.recording.blocks import BlockKind, blocks_of


class KeptGame(msgspec.Struct, frozen=True):
    report: MatchReport
    logs: tuple[str, ...]
    packs: tuple[str, ...]


class GameStore:
    def __init__(self, folder: Path) -> None:
        self._games, self._packs = folder / "games", folder / "packs"
        self._games.mkdir(parents=True, exist_ok=True)
        self._packs.mkdir(exist_ok=True)

    def draft(self, key: str) -> Path:
        """Where a game is to be recorded while it is played."""
        return self._games / f"{key}.draft"

    def find(self, key: str) -> KeptGame | None:
        """None unless it is there and whole."""
        try:
            kept = msgspec.json.decode(self._file(key, "json").read_bytes(), type=KeptGame)
        except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
            return None
        files = [self._file(key, "blocks"), *(self._packs / name for name in kept.packs)]
        return kept if all(map(Path.is_file, files)) else None

    def keep(self, key: str, played: Played) -> KeptGame:
        whole = self.draft(key).read_bytes()
        rest, packs, start = [], [], 0
        for block in blocks_of(whole):
            if block.kind == BlockKind.PACK:
                pack = whole[block.start : block.end]
                packs.append(hashlib.sha256(pack).hexdigest())
                if not (self._packs / packs[-1]).exists():
                    write_whole(self._packs / packs[-1], pack)
                rest.append(whole[start : block.start])
                start = block.end
        kept = KeptGame(played.report, played.logs, tuple(packs))
        write_whole(self._file(key, "blocks"), b"".join([*rest, whole[start:]]))
        write_whole(self._file(key, "json"), msgspec.json.encode(kept))
        self.draft(key).unlink()
        return kept

    def recording(self, key: str, kept: KeptGame) -> Recording:
        """Raises RecordingError."""
        blocks = self._file(key, "blocks").read_bytes()
        header_end = next(blocks_of(blocks)).end
        packs = [(self._packs / name).read_bytes() for name in kept.packs]
        return Recording(b"".join([blocks[:header_end], *packs, blocks[header_end:]]))

    def _file(self, key: str, suffix: str) -> Path:
        return self._games / f"{key}.{suffix}"


def write_whole(file: Path, content: bytes) -> None:
    """An interruption leaves no half of it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f"{file.name}.new")
    draft.write_bytes(content)
    draft.replace(file)
