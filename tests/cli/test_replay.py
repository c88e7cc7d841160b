import asyncio

import pytest

from tests.games.xtux.stage import write_map
from tests.running import serving, tuxarena
from tests.terminal.pseudo import in_terminal
from tests.waiting import until
from tuxarena.bots import Input, connect
from tuxarena.lockstep import play
from tuxarena.matches.calls import Join, Leave, Load
from tuxarena.matches.recording import Recording, RecordingError
from tuxarena.matches.recording.blocks import MAGIC, SIGNATURE


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    """A recording of twenty seconds, and its report."""
    folder = tmp_path_factory.mktemp("data")
    map = write_map(folder, entities=["SPAWN 64 64 0 0", "SPAWN 900 600 0 0"])
    file = folder / "Zoë's duel.tuxrec"
    return file, play(["ann=random", "bo=random"], map=map, mode="HOLYWAR", ticks=600, record=file)


def test_verifying_gives_the_checksum_of_the_match(duel):
    file, report = duel
    done = tuxarena("replay", file, "--verify")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == f"Verified 600 ticks. Checksum: {report.checksum}.\n"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda content: content[:40], "the recording is cut off"),
        (lambda content: MAGIC + b"\0\2" + content[len(SIGNATURE) :], "has format 2"),
        (lambda content: b"print('hello')", "this is not a tuxarena recording"),
    ],
)
def test_a_file_that_cannot_be_watched_gets_one_line(duel, tmp_path, spoil, words):
    (tmp_path / "spoilt").write_bytes(spoil(duel[0].read_bytes()))
    done = tuxarena("replay", tmp_path / "spoilt")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert words in line


def test_a_terminal_pauses_seeks_changes_player_and_says_why_a_cut_one_stops(duel, tmp_path):
    (tmp_path / "cut").write_bytes(duel[0].read_bytes()[:-20])
    with in_terminal("replay", tmp_path / "cut", size=(100, 24)) as terminal:
        terminal.wait_for("Watching ann")
        terminal.type(" n=\x1b[H\x1b[C")
        for words in ("Paused", "Watching bo", "0:05 / 0:19  x2"):
            terminal.wait_for(words)
        terminal.type("\x1b[6~")
        terminal.wait_for("The recording is cut off after 19 s")
        terminal.type("\x03")
        terminal.wait_for_exit()
        assert terminal.is_restored
        assert b"Traceback" not in terminal.written


def calls_in(folder):
    try:
        parts = Recording(next(folder.iterdir()).read_bytes()).parts
    except RecordingError:
        return []
    return [type(call) for part in parts for _, call in part.stretch().calls]


@pytest.mark.slow
async def test_a_live_game_with_joins_leaves_and_a_new_level_verifies_after_a_kill(tmp_path):
    start = ["SPAWN 0 0 64 0"]
    first = write_map(tmp_path, ["...e"], entities=start, events=["ENDLEVEL e y y y y next.map"])
    write_map(tmp_path, name="next.map", entities=start)
    tapes = tmp_path / "tapes"
    with serving("--map", first, "--record", tapes) as server:
        async with asyncio.timeout(60), connect(server.url, "ann") as ann:
            async with connect(server.url, "bo") as bo:
                bo.send(Input(move=(1, 0), heading=64, fire=True))
                ann.send(Input(move=(1, 0)))
                async for view in bo.views():
                    if view.level.map == "next.map":
                        break
            await until(lambda: Leave in calls_in(tapes))
            server.kill()
    (file,) = tapes.iterdir()
    story = [call for call in calls_in(tapes) if call in (Join, Load, Leave)]
    assert story == [Join, Join, Load, Leave]
    done = tuxarena("replay", file, "--verify")
    assert done.stdout.startswith(f"Verified {Recording(file.read_bytes()).steps:,} ticks")
    assert done.stderr.startswith("error: the recording is cut off after")
    assert done.returncode == 1
