"""The promises that every game keeps, tried on the bundled map of each mode and game type."""

import json
import random
from contextlib import closing

import msgpack
import msgspec
import pytest
from msgspec.structs import replace

from tests.running import ROOT, tuxarena, tuxarena_here
from tuxarena.bots.loading import BotSpec
from tuxarena.catalog import GAMES, part
from tuxarena.formats.levels import format_of, unpack_level
from tuxarena.gametypes.built_in import BUILT_IN, FOR_MODE
from tuxarena.lockstep import play
from tuxarena.lockstep.contestants import LocalBot
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.matches.recording import Recording
from tuxarena.matches.recording.verify import verify
from tuxarena.protocol.codec import decode_from_server, dialect_of
from tuxarena.protocol.messages import Watch

CHOICES = {mode: {"mode": mode} for game in GAMES for mode in format_of(game).default_maps}
CHOICES |= {name: {"gametype": name} for name in BUILT_IN if name not in FOR_MODE.values()}
CHOICES["tag"] = {"gametype": str(ROOT / "examples/tag.py")}
pytestmark = pytest.mark.parametrize("choice", CHOICES.values(), ids=CHOICES)


def local_match(choice, **setup):
    options = MatchOptions(**choice)
    cache = options.level_cache()
    return closing(LocalMatch(cache, replace(options.setup(5, cache), **setup)))


@pytest.fixture
def local(choice):
    with local_match(choice) as local:
        yield local


def seat_bots(local, count=2):
    bot = BotSpec.parse("random").load(local.match.level.game)
    return [LocalBot(local, "random", bot) for _ in range(count)]


def run(local, bots, ticks):
    for _ in range(ticks):
        for bot in bots:
            bot.play()
        local.step()
    assert not any(bot.failed for bot in bots)


def test_its_pack_alone_gives_the_same_level(local):
    level = local.match.level
    unpacked = unpack_level(level.pack, level.game, level.source.found.name, level.mode)
    assert sorted(unpacked.files) == sorted(level.files)
    ours = local.match.game.describe()
    local.match.load(unpacked)
    assert local.match.game.describe() == ours


def test_all_that_it_sends_is_declared(local):
    bots, seat = seat_bots(local), local.join("reader")
    kinds = set()
    for _ in range(150):
        run(local, bots, 1)
        for data in seat.messages():
            sent, message = msgpack.unpackb(data), decode_from_server(data, seat.welcome.game)
            assert set(sent) <= {"type", *message.__struct_encode_fields__}
            kinds.add(sent["type"])
    assert kinds >= {"welcome", "level", "scores", "state"}


def test_looking_changes_nothing(local):
    bots = seat_bots(local)
    run(local, bots, 120)
    game, player = local.match.game, bots[0].seat.welcome.you
    checksum, sight = game.checksum(), msgspec.msgpack.encode(game.sight(player))
    game.overview(None), game.overview((-1e9, 1e9)), game.scores(), game.describe()
    assert json.loads(json.dumps(game.carried(player))) == game.carried(player)
    assert (game.checksum(), msgspec.msgpack.encode(game.sight(player))) == (checksum, sight)


def test_a_spectator_can_watch_an_empty_game_and_roam(local):
    match = local.match
    eve = match.join("eve", spectator=True)
    for at in (None, (100, 100), (-1e9, 1e9)):
        match.receive(eve.id, Watch(at=at))
        local.step()
        state = decode_from_server(match.frame(eve.id), match.level.game)
        assert isinstance(state, dialect_of(match.level.game).state)


def test_players_may_come_and_go_at_any_tick(local):
    rng, bots = random.Random(3), []
    for _ in range(60):
        if bots and rng.random() < 0.45:
            local.match.leave(bots.pop(rng.randrange(len(bots))).seat.welcome.you)
        else:
            bots += seat_bots(local, 1)
        run(local, bots, rng.randrange(6))
    assert set(local.match.roster.players) == {bot.seat.welcome.you for bot in bots}
    assert all(bot.seat.updated_feed().view() is not None for bot in bots)


@pytest.mark.parametrize("junk", ["x", -1, 1e300, None, [[]], {"a": {}}])
def test_an_unknown_character_and_a_spoiled_save_do_no_harm(local, choice, junk):
    (bot,) = seat_bots(local, 1)
    spoiled = dict.fromkeys([*local.match.game.carried(bot.seat.welcome.you), "extra"], junk)
    with local_match(choice, stowed={"ann": spoiled}) as other:
        seat = other.join("ann", "no such character")
        other.step()
        assert seat.updated_feed().view() is not None


def test_a_recording_replays_with_the_same_checksum_on_every_tick(choice, tmp_path):
    file = tmp_path / "match.tuxrec"
    report = play(["random", "random"], **choice, seed=7, ticks=400, record=file)
    recording = Recording(file.read_bytes())
    checksums = [each for part in recording.parts for each in part.stretch().checksums]
    assert len(checksums) == report.ticks
    assert len(set(checksums)) > 10
    assert verify(recording)[:2] == (report.ticks, report.checksum)


@pytest.mark.slow
def test_one_seed_gives_one_checksum_in_any_process_and_another_seed_another(choice):
    def checksum(run, seed, **options):
        ((flag, name),) = choice.items()
        flags = (f"--{flag}", name, "--bot", "random", "--bots", 1, "--seed", seed, "--ticks", 200)
        return json.loads(run("match", *flags, "--json", **options).stdout)["checksum"]

    one, other = (checksum(tuxarena, 1, env={"PYTHONHASHSEED": each}) for each in "12")
    assert one == other != checksum(tuxarena_here, 2)


def test_every_built_in_bot_plays_without_touching_the_global_generator(local, choice):
    before = random.getstate()
    names = list(part("bots", local.match.level.game, "BUILT_IN"))
    assert names[0] == "random"
    assert play(names[::-1], **choice, ticks=120).failed == ()
    assert random.getstate() == before
