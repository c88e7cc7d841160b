"""A host's files from the first release open whole."""

from ipaddress import ip_address
from pathlib import Path
from shutil import copy

from tuxarena.host.access.bans import Ban, StoredBans
from tuxarena.host.config.file import read_config
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.host.limits import Timings
from tuxarena.host.rooms.specs import make_specs

RELEASE = Path(__file__).parent / "release-0.1"


def beside(name):
    return str(RELEASE / name)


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
    assert read_config(RELEASE / "server.toml") == Config(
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


def test_the_campaign_resumes_on_its_level_with_all_that_was_carried(tmp_path):
    save = copy(RELEASE / "campaign.json", tmp_path)
    match = make_specs(Config(rooms={"main": RoomConfig(save=save)}), Timings())["main"].new_match(
        30
    )
    carried = match.game.carried(match.join("Zoë").id)
    assert (match.level.map, match.level.mode) == ("the_forge.map", "SAVETHEWORLD")
    assert (carried["health"], carried["weapon"]) == (88, "HARPOON")
    assert set(carried["weapons"]) == {"SNOWBALL", "RIVETER", "SCATTERGUN", "HARPOON"}
    assert {kind: n for kind, n in carried["ammo"].items() if n} == {"SHELL": 22, "SLUG": 1}


def test_the_bans_keep_out_the_same_addresses():
    bans = StoredBans(RELEASE / "bans.json", Timings())
    assert bans.against(ip_address("203.0.113.7")) == Ban("203.0.113.7", "", "spam links")
    assert bans.against(ip_address("2001:db8:0:5::1")) == Ban("2001:db8::/48")
    assert bans.against(ip_address("203.0.113.8")) is None
