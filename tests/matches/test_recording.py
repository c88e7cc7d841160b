import io
import random
import zlib
from contextlib import closing
from dataclasses import replace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.xtux.samples import with_peak_memory
from tuxarena.errors import TuxarenaError
from tuxarena.games.interface import ruleset_of
from tuxarena.lockstep import play
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.recording import Recording, RecordingError
from tuxarena.matches.recording.blocks import (
    CHECK,
    HEAD,
    MAGIC,
    SIGNATURE,
    BlockKind,
    NewBlock,
    blocks_of,
)
from tuxarena.matches.recording.recorder import STEPS_PER_FRAME
from tuxarena.matches.recording.verify import MismatchError, verify
from tuxarena.protocol.messages import Say, Watch
from tuxarena.protocol.xtux import ChooseWeapon, Input


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    file = tmp_path_factory.mktemp("recorded") / "match.tuxrec"
    play(["random", "random"], mode="HOLYWAR", ticks=600, record=file)
    return file.read_bytes()


def block_ends(recording):
    """For each block, where it ends and how many steps there have been by then."""
    offset, steps = len(SIGNATURE), 0
    for block in blocks_of(recording):
        offset, steps = offset + 11 + block.size, steps + block.steps
        yield offset, steps


def rewritten(recording, kind, nth, change):
    """A sound recording in which one block says something else."""
    parts, seen = [], 0
    for block in blocks_of(recording):
        content = block.content()
        seen += block.kind == kind
        if block.kind == kind and seen == nth:
            value = msgspec.msgpack.decode(content)
            change(value)
            content = msgspec.msgpack.encode(value)
        parts += NewBlock(BlockKind(block.kind), content, block.steps).chunks()
    return b"".join([*parts, *NewBlock(BlockKind.END, b"").chunks()])


def test_it_verifies_across_a_level_change_with_a_joiner_and_a_leaver():
    blocks = []
    with closing(
        LocalMatch(MatchOptions(mode="HOLYWAR").level_cache(), MatchSetup(seed=3), blocks.append)
    ) as local:
        match, stayer, leaver = (
            local.match,
            local.join("stayer"),
            local.join("leaver"),
        )
        stayer.send(Input(move=(0.3, -1), fire=True))
        for _ in range(40):
            local.step()
        joiner = local.join("joiner")
        local.step()
        match.request("first_light", "SAVETHEWORLD")
        match.leave(leaver.welcome.you)
        local.step()
        match.request("absent")
        for call in (match.disconnect, match.reconnect):
            call(stayer.welcome.you)
        joiner.send(Say("hello"))
        for tick in range(50):
            match.pause(10 <= tick < 20)
            local.step()
        live = (match.tick, match.game.checksum(), ("stayer", "joiner"))
        assert joiner.updated_feed().level.map == "first_light.map"
    recording = Recording(b"".join(blocks))
    assert (recording.fault, recording.steps) == (None, 92)
    assert verify(recording) == live


def test_a_cut_copy_holds_every_whole_second_and_says_why_it_stops(recorded):
    ends = list(block_ends(recorded))
    first_second = next(end for end, steps in ends if steps)
    for cut in random.Random(1).sample(range(first_second, len(recorded)), 20):
        recording = Recording(recorded[:cut])
        assert recording.steps == max(steps for end, steps in ends if end <= cut)
        assert recording.fault == f"the recording is cut off after {recording.steps // 30} s"
    assert verify(recording).ticks == recording.steps


@pytest.mark.parametrize("cut", [0, 5, len(SIGNATURE), len(SIGNATURE) + 20, 2000])
def test_a_cut_before_the_first_second_is_a_plain_error(recorded, cut):
    with pytest.raises(RecordingError, match="cut off"):
        Recording(recorded[:cut])


def test_a_damaged_byte_ends_it_at_the_second_before(recorded):
    spoiled = bytearray(recorded)
    spoiled[next(end for end, steps in block_ends(recorded) if steps == 300) + 40] ^= 1
    recording = Recording(bytes(spoiled))
    assert (recording.steps, recording.fault) == (300, "the recording is damaged after 10 s")


def test_a_newer_format_and_a_foreign_file_are_named(recorded):
    with pytest.raises(RecordingError, match=r"format 2.*upgrade"):
        Recording(MAGIC + b"\0\2" + recorded[len(SIGNATURE) :])
    with pytest.raises(RecordingError, match="not a tuxarena recording"):
        Recording(b"\x89PNG")


def with_block(recording, kind, compressed):
    """In place of its end."""
    block = HEAD.pack(kind.value, 1, len(compressed)) + compressed
    return recording[: list(blocks_of(recording))[-1].end] + block + CHECK.pack(zlib.crc32(block))


def test_a_pack_that_swells_ends_the_recording(recorded):
    recording = Recording(with_block(recorded, BlockKind.PACK, zlib.compress(bytes(2**20))))
    assert recording.fault == "the recording has an oversized block after 20 s"


def test_a_stretch_that_swells_is_refused(recorded):
    recording = Recording(with_block(recorded, BlockKind.STRETCH, zlib.compress(bytes(72 * 2**20))))
    with pytest.raises(RecordingError, match="oversized"):
        sum(map(len, recording.parts[-1].block.pieces()))


def test_a_stretch_of_a_million_calls_is_refused(recorded):
    stretch = msgspec.msgpack.encode({"scores": b"", "calls": [[0, [7, False]]] * (2**20 + 1)})
    recording = Recording(with_block(recorded, BlockKind.STRETCH, zlib.compress(stretch, 1)))
    with pytest.raises(RecordingError, match="damaged"):
        recording.parts[-1].stretch()


def test_a_foreign_file_is_refused_by_its_first_bytes():
    stream = io.BytesIO(bytes(2**20))
    with pytest.raises(RecordingError, match="not a tuxarena recording"):
        Recording(stream)
    assert stream.tell() == len(SIGNATURE)


def test_a_recording_stays_in_its_file(recorded, tmp_path):
    file = tmp_path / "long.tuxrec"
    file.write_bytes(with_block(recorded, BlockKind.PACK, zlib.compress(bytes(20 * 2**20), 0)))
    with file.open("rb") as stream:
        recording, peak = with_peak_memory(lambda: Recording(stream))
        assert (verify(recording).ticks, peak < 8 * 2**20) == (600, True)


def test_verifying_names_the_first_tick_that_differs(recorded):
    def spoil(stretch):
        stretch["checksums"][4] ^= 1

    with pytest.raises(MismatchError, match="first at tick 65"):
        verify(Recording(rewritten(recorded, BlockKind.STRETCH, 3, spoil)))


def test_other_rules_cannot_verify_it(recorded):
    older = rewritten(recorded, BlockKind.HEADER, 1, lambda header: header.update(rules_version=0))
    with pytest.raises(RecordingError, match="can be watched, but not verified"):
        verify(Recording(older))


def test_earlier_rules_verify_it_unless_it_plays_out_differently(recorded, monkeypatch):
    now = ruleset_of("xtux")
    later = replace(now, version=now.version + 1)
    monkeypatch.setattr("tuxarena.matches.recording.verify.ruleset_of", lambda game: later)
    assert verify(Recording(recorded)).ticks == 600
    other = rewritten(
        recorded, BlockKind.STRETCH, 2, lambda stretch: stretch["checksums"].reverse()
    )
    with pytest.raises(RecordingError, match="can be watched, but not verified"):
        verify(Recording(other))


def test_what_changes_nothing_is_not_stored():
    def recorded_with(repeats):
        blocks = []
        with closing(
            LocalMatch(MatchOptions(mode="HOLYWAR").level_cache(), MatchSetup(), blocks.append)
        ) as local:
            ann, eve = local.match.join("ann"), local.match.join("eve", spectator=True)
            local.match.receive(ann.id, Input(fire=True))
            for number in range(repeats):
                local.match.receive(ann.id, Input(fire=True))
                local.match.receive(ann.id, ChooseWeapon(f"banana {number}"))
                for message in (ChooseWeapon("next"), Input(seq=number), Watch(at=(number, 0))):
                    local.match.receive(eve.id, message)
            local.step()
            assert len([each for each in eve.outbox if each.type == "error"]) == repeats
        return b"".join(blocks)

    assert recorded_with(50) == recorded_with(0)


@given(
    st.integers(0, 11),
    st.lists(st.none() | st.integers(0, 5) | st.text(max_size=3) | st.just({}), max_size=3),
)
def test_a_forged_call_is_harmless_or_a_plain_error(short_recording, tag, fields):
    def forge(stretch):
        stretch["calls"].append([1, [tag, *fields]])

    try:
        ticks = verify(Recording(rewritten(short_recording, BlockKind.STRETCH, 1, forge))).ticks
    except TuxarenaError:
        return
    assert ticks == 3


@pytest.fixture(scope="module")
def short_recording(tmp_path_factory):
    file = tmp_path_factory.mktemp("recorded") / "short.tuxrec"
    play(["basic", "basic"], mode="TACTICS", ticks=3, record=file)
    return file.read_bytes()


def test_the_step_that_decides_a_game_has_a_frame(tmp_path):
    ends = set()
    for seed in range(4):
        report = play(["basic", "random"], mode="TACTICS", seed=seed, record=tmp_path / "game")
        last = Recording((tmp_path / "game").read_bytes()).parts[-1].stretch().frames[-1]
        assert last.tick == report.ticks
        ends.add(last.step % STEPS_PER_FRAME)
    assert ends != {0}
