"""A host's files from each release open whole."""

from ipaddress import ip_address
from pathlib import Path
from shutil import copy

import pytest

from tests.host.harness import BRISK, Client, match_of
from tuxarena.host.access.bans import Ban, StoredBans
from tuxarena.host.config.file import read_config
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.host.limits import Timings
from tuxarena.host.rooms.specs import make_specs
from tuxarena.host.server import Server

FIRST, SECOND = (Path(__file__).parent / f"release-{each}" for each in ("0.1", "0.2"))


def beside(name, release=FIRST):
    return str(release / name)


def test_the_config_keeps_the_meaning_of_every_key():
    arena = RoomConfig(
        maps=("courtyard", "reactor"),
        mode="HOLYWAR",
        data=beside("arenas"),
        capacity=12,
        copies=3,
        password="open sesame",
        frag_limit=20,
        time_limit=600,
        min_players=2,
        bots=2,
        bot=f"Rex={beside('rex.py')}:Rex",
        votes=False,
        seed=7,
    )
    assert read_config(FIRST / "server.toml") == Config(
        host="0.0.0.0",
        port=8400,
        public_url="wss://play.example.org",
        certificate=beside("fullchain.pem"),
        key=beside("privkey.pem"),
        trusted_proxies=("127.0.0.1", "10.0.0.0/8"),
        max_connections=500,
        connections_per_address=8,
        downloads_per_minute=30,
        chat_per_minute=20,
        tick_rate=60,
        data=beside("data"),
        watch=True,
        record=beside("recordings"),
        record_limit_mib=2048,
        bans=beside("bans.json"),
        log_format="json",
        directory="redis://127.0.0.1:6379",
        rooms={
            "arena": arena,
            "campaign": RoomConfig(friendly_fire=False, save=beside("campaign.json")),
            "tactics": RoomConfig(mode="TACTICS", turn_limit=90, open_seats=True),
        },
    )


def test_so_does_a_config_with_the_keys_of_the_second_release():
    flags = RoomConfig(
        gametype="ctf",
        options={"instagib": True, "flag_return": 5, "weapons": "riveter,harpoon"},
        vote_gametypes=("hill", beside("tag.py", SECOND)),
        welcome="Two teams.\nOne flag each.",
        bot="Rover=exec:node bot.js",
    )
    assert read_config(SECOND / "server.toml") == Config(
        allowed_origins=("http://localhost:3000",),
        database=beside("server.sqlite", SECOND),
        record=beside("recordings", SECOND),
        publish_recordings=True,
        welcome="Be kind.",
        rooms={"flags": flags},
    )


def test_the_campaign_resumes_on_its_level_with_all_that_was_carried(tmp_path):
    save = copy(FIRST / "campaign.json", tmp_path)
    match = make_specs(Config(rooms={"main": RoomConfig(save=save)}), Timings())["main"].new_match(
        30
    )
    carried = match.game.carried(match.join("Zoë").id)
    assert (match.level.map, match.level.mode) == ("the_forge.map", "SAVETHEWORLD")
    assert (carried["health"], carried["weapon"]) == (88, "HARPOON")
    assert set(carried["weapons"]) == {"SNOWBALL", "RIVETER", "SCATTERGUN", "HARPOON"}
    assert {kind: n for kind, n in carried["ammo"].items() if n} == {"SHELL": 22, "SLUG": 1}


async def test_a_saved_inventory_goes_to_its_owners_key_and_not_to_their_name(tmp_path):
    save, database = (copy(SECOND / name, tmp_path) for name in ("campaign.json", "server.sqlite"))
    config = Config(port=0, database=database, rooms={"main": RoomConfig(save=save)})
    async with Server(config, timings=BRISK) as server:
        match, carried = match_of(server), []
        for hello in ({"name": "Ann"}, {"name": "Annie", "key": "ann".ljust(43, "-")}):
            client = await Client.open(server.url)
            await client.send("hello", protocol=1, **hello)
            carried.append(match.game.carried((await client.next("welcome"))["you"]))
            await client.leave()
        assert (match.level.map, match.level.mode) == ("reactor.map", "SAVETHEWORLD")
        assert list(match.campaign.checkpoint.players) == ["Ann", "Renée"]
    stranger, owner = carried
    assert (stranger["health"], stranger["weapon"]) == (100, "SNOWBALL")
    assert (owner["health"], owner["weapon"]) == (88, "HARPOON")
    assert set(owner["weapons"]) == {"SNOWBALL", "RIVETER", "SCATTERGUN", "HARPOON"}
    assert {kind: n for kind, n in owner["ammo"].items() if n} == {"SHELL": 22, "SLUG": 1}


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda folder: folder.name)
def test_the_bans_keep_out_the_same_addresses(release):
    bans = StoredBans(release / "bans.json", Timings())
    assert bans.against(ip_address("203.0.113.7")) == Ban("203.0.113.7", "", "spam links")
    assert bans.against(ip_address("2001:db8:0:5::1")) == Ban("2001:db8::/48")
    assert bans.against(ip_address("203.0.113.8")) is None
