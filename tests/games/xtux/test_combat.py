import pytest

from tests.games.xtux.cast import WEAPONS
from tests.games.xtux.stage import RIGHT, UP
from tuxarena.games.interface import RefusedError
from tuxarena.protocol.messages import Error, Kill, Say
from tuxarena.protocol.xtux import ChooseWeapon, EffectType, GiveUp, Stance

WALLED = ("....#...............",) * 12


def lost(entity):
    return entity.kind.health - entity.health


@pytest.mark.parametrize(("move", "speed"), [((0, 0), 300), (RIGHT, 380)])
def test_a_projectile_leaves_the_muzzle_with_half_the_shooters_speed(stage, move, speed):
    play = stage()
    ann = play.join()
    ann.hold(move, 5)
    ann.shoot()
    disc = play.only("DISC")
    start = disc.x
    assert (disc.x - ann.me.x, disc.y - ann.me.y) == (pytest.approx(44), 26)
    play.run(30)
    assert disc.x - start == pytest.approx(speed)
    assert ann.sees("DISC")[0].owner == ann.id


@pytest.mark.parametrize(("weapon", "shots"), [("DISC", 16), ("CHAINGUN", 75), ("SHOTGUN", 11)])
def test_held_fire_shoots_at_the_weapons_rate(stage, weapon, shots):
    play = stage()
    ann = play.join()
    ann.arm(weapon)
    ann.hold(fire=True)
    fired = set()
    for _ in range(300):
        play.run(1)
        fired.add(ann.avatar.fired_at)
    assert len(fired) == shots


def test_a_bullet_hits_only_the_nearest_that_can_be_hurt(stage):
    play = stage("DUMMY 400 300 0 0", "DUMMY 300 300 0 0", "FRAIL 200 300 0 0", "KEY 170 310 0 0")
    ann = play.join()
    ann.arm("PISTOL")
    ann.shoot(wait=16)
    assert ann.sees("FRAIL")[0].state == Stance.DYING
    ann.shoot()
    assert [lost(each) for each in play.all("DUMMY")] == [0, 10]
    shot = next(each for each in ann.state.effects if each.type == EffectType.SHOT)
    assert (shot.x, shot.y, shot.x2, shot.y2, shot.source) == (154, 338, 300, 338, ann.id)


def test_a_slug_hurts_everybody_in_its_line_once(stage):
    play = stage(*(f"DUMMY {x} 300 0 0" for x in (390, 410, 1100)), "DUMMY 400 400 0 0")
    ann = play.join()
    ann.arm("RAILGUN")
    ann.shoot()
    assert [lost(each) for each in play.all("DUMMY")] == [100, 100, 100, 0]


@pytest.mark.parametrize(
    ("weapon", "ground", "x", "damage"),
    [
        ("PISTOL", ".", 450, 10),
        ("PISTOL", ".", 460, 0),
        ("PISTOL", "~", 400, 10),
        ("PISTOL", "#", 400, 0),
        ("XRAY", "#", 400, 10),
        ("DISC", "~", 900, 15),
        ("DISC", "#", 400, 0),
        ("DART", ".", 900, 7),
        ("DART", "#", 400, 0),
    ],
)
def test_range_and_walls_end_a_shot_and_water_does_not(stage, weapon, ground, x, damage):
    play = stage(f"DUMMY {x} 300 0 0", rows=[row.replace("#", ground) for row in WALLED])
    ann = play.join()
    ann.arm(weapon)
    ann.shoot(wait=90)
    assert lost(play.only("DUMMY")) == damage


@pytest.mark.parametrize("weapon", ["DISC", "RAILGUN"])
@pytest.mark.parametrize("character", ["HERO", "GIANT"])
def test_a_muzzle_pushed_into_or_past_a_wall_shoots_nobody_behind_it(stage, weapon, character):
    rows = ["...."] * 10 + ["####"] + ["...."] * 9
    play = stage("SPAWN 100 680 0 0", "DUMMY 107 50 0 0", rows=rows)
    ann = play.join(character=character)
    ann.arm(weapon)
    ann.hold(UP, 70)
    ann.shoot(heading=0, wait=90)
    assert lost(play.only("DUMMY")) == 0


def test_every_pellet_counts_and_pellets_of_both_kinds_spread(stage):
    play = stage("DUMMY 160 308 0 0")
    ann = play.join()
    ann.arm("SHOTGUN")
    ann.shoot()
    assert (lost(play.only("DUMMY")), ann.me.ammo) == (120, {"SHELL": 19})
    play.run(300)
    ann.shoot(heading=128)
    assert len({each.x2 for each in ann.state.effects}) > 3
    play.run(300)
    ann.arm("FAN")
    ann.shoot(heading=128, wait=10)
    headings = [row.heading for row in ann.sees("DISC")]
    assert len(headings) == 6
    assert len(set(headings)) > 3
    assert all(112 <= heading < 144 for heading in headings)


@pytest.mark.parametrize("rate", [10, 30, 60])
def test_a_beam_deals_and_costs_its_stated_rates(stage, rate):
    play = stage("DUMMY 250 300 0 0", tick_rate=rate)
    ann = play.join()
    ann.arm("BEAM")
    ann.hold(fire=True, ticks=rate)
    assert (lost(play.only("DUMMY")), ann.me.ammo) == (pytest.approx(200), {"CELL": 10})


@pytest.mark.parametrize("rate", [10, 30, 60])
@pytest.mark.parametrize(("monster", "damage"), [("BITER", 15), ("NUZZLER", 0)])
def test_contact_deals_its_stated_rate_whatever_the_resistance(stage, rate, monster, damage):
    play = stage(f"{monster} 107 301 0 0", tick_rate=rate)
    ann = play.join()
    ann.find("RESISTANCE")
    play.run(rate - 1)
    assert ann.me.health == 100 - damage


def test_an_empty_weapon_gives_way_to_the_default(stage):
    ann = stage().join()
    ann.arm("BAZOOKA")
    ann.hold(fire=True, ticks=45)
    assert (ann.me.weapon, ann.me.weapons, ann.me.ammo) == (
        "DISC",
        ("DISC", "BAZOOKA"),
        {"ROCKET": 0},
    )


def test_weapons_cycle_in_file_order_and_no_faster_than_allowed(stage):
    play = stage()
    ann = play.join()
    ann.find("BEAM_BOX")
    ann.find("PISTOL_BOX")
    held = []
    for name, wait in [("next", 13), ("next", 0), ("next", 13), ("next", 13), ("previous", 0)]:
        ann.send(ChooseWeapon(name))
        held.append(ann.me.weapon)
        play.run(wait)
    assert held == ["PISTOL", "BEAM", "BEAM", "DISC", "BEAM"]
    ann.send(ChooseWeapon("pistol"))
    ann.send(ChooseWeapon("RAILGUN"))
    assert ann.me.weapon == "PISTOL"
    assert [error.message for error in ann.news(Error)] == [
        "weapons can be cycled only once in 400 ms",
        "you have no weapon called 'RAILGUN'; you have DISC, PISTOL, BEAM",
    ]


def test_a_hit_pushes_its_victim_away_within_the_speed_cap(stage):
    play = stage()
    ann, ox = play.join(), play.join("ox", "OX", at=(303, 300))
    ann.arm("RAILGUN")
    ann.shoot()
    assert (ox.me.health, ox.me.vx, ox.me.vy) == (20, 150, 0)


def test_a_blast_weakens_with_distance_ignores_walls_and_spares_not_the_shooter(stage):
    play = stage("SPAWN 180 300 64 0", "DUMMY 322 306 0 0", "DUMMY 420 306 0 0", rows=WALLED)
    ann = play.join()
    ann.arm("BAZOOKA")
    ann.hold(fire=True, ticks=1)
    play.only("ROCKET").mind = None
    play.until(lambda: not play.all("ROCKET"))
    # It bursts at x = 245, which is 97 px from the first dummy and 38.3 from the shooter.
    assert [lost(each) for each in play.all("DUMMY")] == [90 * 3 // 80, 0]
    assert lost(ann.avatar) == 90 * (80 - (38.33 - 27)) // 80
    assert [each.detail for each in ann.state.effects if each.type == EffectType.BLAST] == [80]


def test_the_blast_of_a_shooter_who_has_left_is_harmless(stage):
    play = stage("DUMMY 500 300 0 0")
    ann = play.join()
    ann.arm("BAZOOKA")
    ann.shoot()
    play.match.leave(ann.id)
    play.run(60)
    assert lost(play.only("DUMMY")) == 25


def test_an_explosive_monster_hurts_those_near_it_and_sets_off_the_next(stage):
    play = stage("KEG 300 300 0 0", "KEG 340 300 0 0", "DUMMY 380 300 0 0")
    ann = play.join()
    ann.shoot(wait=30)
    assert (play.all("KEG"), lost(play.only("DUMMY")), ann.me.frags) == ([], 48, 1)


def test_projectiles_damage_each_other_and_can_be_shot_down(stage):
    play = stage("DISC 900 326 192 300", "DECOY 400 320 0 0", "DECOY 113 500 0 0")
    ann = play.join()
    ann.shoot(wait=90)
    assert (play.all("DISC"), len(play.all("DECOY")), ann.me.health) == ([], 1, 100)
    ann.arm("PISTOL")
    ann.shoot(heading=128, wait=1)
    assert (play.all("DECOY"), ann.me.frags, ann.news(Kill)) == ([], 0, [])


def test_a_projectile_placed_by_the_map_deals_its_weapons_damage(stage):
    play = stage("DISC 400 326 192 300", "DECOY 200 320 192 64")
    ann = play.join()
    play.run(40)
    assert ann.me.health == 85


@pytest.mark.parametrize(
    ("mode", "victim", "frags"),
    [
        ("SAVETHEWORLD", "player", 0),
        ("SAVETHEWORLD", "FRAIL", 1),
        ("SAVETHEWORLD", "STATUE", 1),
        ("HOLYWAR", "player", 1),
        ("HOLYWAR", "STATUE", -1),
    ],
)
def test_frags_depend_on_the_mode_and_the_victim(stage, mode, victim, frags):
    play = stage(*([] if victim == "player" else [f"{victim} 300 300 0 0"]), mode=mode)
    ann = play.join()
    if victim == "player":
        play.join("player", at=(300, 300))
    ann.arm("RAILGUN")
    ann.shoot()
    (kill,) = ann.news(Kill)
    assert (kill.killer, kill.victim, kill.weapon) == ("ann", victim, "RAILGUN")
    assert ann.me.frags == play.match.scores()[0 if frags >= 0 else -1].score == frags


@pytest.mark.parametrize("mode", ["SAVETHEWORLD", "HOLYWAR"])
def test_killing_oneself_costs_a_frag(stage, mode):
    ann = stage(mode=mode).join()
    ann.send(GiveUp())
    ann.send(GiveUp())
    assert (ann.me.alive, ann.me.frags, len(ann.news(Error))) == (False, -1, 1)


def test_an_obituary_names_the_victim_and_then_the_killer(stage):
    play = stage(mode="HOLYWAR")
    ann, bob = play.join("%s"), play.join("bob", at=(300, 300))
    ann.hold(fire=True)
    play.until(lambda: not bob.me.alive)
    text = "bob is 100% sliced by %s"
    assert bob.news(Kill) == [Kill("%s", "bob", "DISC", text, ann.id, bob.id)]


@pytest.mark.parametrize(("mode", "health"), [("SAVETHEWORLD", 100), ("HOLYWAR", 85)])
def test_friendly_fire_can_be_turned_off_in_a_campaign(stage, mode, health):
    play = stage(mode=mode, friendly_fire=False)
    ann, bob = play.join(), play.join("bob", at=(300, 300))
    ann.shoot(wait=30)
    assert bob.me.health == health


def test_two_who_fire_in_one_tick_both_hit(stage):
    play = stage(mode="HOLYWAR")
    ann, bob = play.join(), play.join("bob", at=(300, 300))
    for actor in (ann, bob):
        actor.arm("RAILGUN")
    bob.hold(heading=192, fire=True)
    ann.shoot()
    assert (ann.me.frags, bob.me.frags) == (1, 1)


@pytest.mark.parametrize(("character", "ticks"), [("HERO", 23), ("SAGE", 1)])
def test_the_dead_return_with_nothing_when_their_animation_ends(stage, character, ticks):
    play = stage()
    ann, bob = play.join(character=character, at=(600, 600)), play.join("bob", at=(900, 100))
    ann.arm("SHOTGUN")
    for item in ("INVISIBILITY", "E"):
        ann.find(item)
    ann.send(GiveUp())
    ann.hold(fire=True)
    assert play.until(lambda: ann.me.alive) == ticks
    me = ann.me
    assert (me.x, me.y, me.health, me.speed, me.powerups) == (100, 300, 100, 160, {})
    assert (me.weapon, me.weapons, me.ammo) == ("DISC", ("DISC",), {})
    assert [row.id for row in bob.state.entities] == [ann.id]


def test_a_command_that_the_game_does_not_know_is_refused_and_kills_nobody(stage):
    play = stage()
    ann = play.join("ann")
    with pytest.raises(RefusedError):
        play.match.game.command(ann.id, Say("hello"))
    assert play.match.game.world.avatars[ann.id].alive


@pytest.fixture
def born_with(stage, monkeypatch):
    """A player whose default weapon has these keys."""

    def start(keys):
        monkeypatch.setitem(WEAPONS, "DISC", keys)
        play = stage()
        return play, play.join()

    return start


def shots_in(ticks, play, actor):
    actor.hold(fire=True)
    fired = {actor.avatar.fired_at}
    for _ in range(ticks):
        play.run(1)
        fired.add(actor.avatar.fired_at)
    return len(fired) - 1


def test_each_life_starts_with_the_default_weapons_ammunition(born_with):
    play, ann = born_with("class BULLET, ammo SHELL, initial_ammo 3")
    assert shots_in(10, play, ann) == 3
    ann.hold(fire=False)
    ann.send(GiveUp())
    play.until(lambda: ann.avatar.alive)
    assert ann.me.ammo == {"SHELL": 3}


def test_a_beam_waits_for_its_reload(born_with):
    assert shots_in(90, *born_with("class BEAM, reload_time 1000")) == 3


def test_a_shot_needs_all_the_rounds_that_it_costs(born_with):
    play, ann = born_with("class BULLET, ammo SHELL, ammo_usage 5, initial_ammo 11")
    assert (shots_in(10, play, ann), ann.me.ammo) == (2, {"SHELL": 1})
