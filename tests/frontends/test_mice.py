import pygame
import pytest

from tests.games.mice.arena import floor, ground, level_of, thing, xml
from tests.running import tuxarena
from tuxarena.formats.levels import load_level, locate
from tuxarena.formats.mice.model import GroundType
from tuxarena.formats.playlist import Playlist
from tuxarena.frontends.interface import Controls
from tuxarena.frontends.mice import FRONTEND
from tuxarena.frontends.mice.figures import FIRST_STRIDE
from tuxarena.frontends.mice.grounds import ground_figures
from tuxarena.lockstep.local_match import LevelCache, LocalMatch
from tuxarena.matches.calls import MatchSetup
from tuxarena.protocol.mice import Input, Summon
from tuxarena.rules.mice.objects import Code
from tuxarena.scene import Camera, Scene, Screen
from tuxarena.scene.drawing import draw
from tuxarena.scene.things import Darkness, Sprite
from tuxarena.terminal.frames import FrameComposer
from tuxarena.terminal.palettes import NO_COLOUR

WINDOW = Screen(1280, 720)
IDLE = Controls()


class MicePlayer:
    """The first player's frontend, once the countdown is over."""

    def __init__(self, map, players=1):
        self.local = LocalMatch(LevelCache(Playlist([str(map)], None)), MatchSetup())
        self.seat, *_ = [self.local.join(f"p{n}") for n in range(players)]
        self.local.step()
        self.presenter = FRONTEND.presenter(self.seat.updated_feed(), self.local.match.level)
        self.run(100)

    @property
    def now(self):
        return self.local.match.tick / 30

    def run(self, ticks, controls=IDLE):
        for _ in range(ticks):
            self.local.step()
            self.seat.updated_feed()
            self.presenter.observe(self.now)
            for message in self.presenter.tick(controls, self.now):
                self.seat.send(message)
        return self

    def press(self, *actions, controls=IDLE):
        sent = [
            each for action in actions for each in self.presenter.press(action, controls, self.now)
        ]
        for message in sent:
            self.seat.send(message)
        return sent

    def scene(self, controls=IDLE, later=0, screen=WINDOW):
        return self.presenter.paint(screen, controls, self.now + later)

    def own_mouse(self, *how):
        things = self.scene(*how).things
        return next(each for each in things if isinstance(each, Sprite) and "@" in each.glyph)


def pixels(text):
    return pygame.image.tobytes(draw(FRONTEND.overview(level_of(text)), (200, 100)), "RGB")


def holding(*actions):
    return Controls(held=frozenset(actions))


def test_a_key_turns_the_mouse_and_starts_its_run_before_the_server_has_heard():
    player = MicePlayer("first_steps")
    standing, running = player.own_mouse(), player.own_mouse(holding("left"))
    assert (standing.flip, running.flip) == (False, True)
    assert standing.cell[0] < FIRST_STRIDE * standing.cell[2] <= running.cell[0]
    assert player.own_mouse().flip


def test_keys_are_sent_as_they_change_and_a_mouse_glides_between_frames():
    player = MicePlayer("first_steps").run(20, holding("right"))
    start, middle, end = (player.own_mouse(IDLE, later).box.x for later in (0, 1 / 60, 1 / 30))
    assert 130 < start < middle < end
    (sent,) = player.presenter.tick(holding("left", "jump"), player.now)
    assert (sent.run, sent.jump) == (-1, True)


def test_a_mouse_is_drawn_one_frame_behind_the_newest():
    player = MicePlayer("first_steps").run(19, holding("right"))
    was = player.seat.updated_feed().state().me.x
    newest = player.run(1, holding("right")).seat.updated_feed().state().me.x
    drawn = [player.own_mouse(IDLE, later).box.centre[0] for later in (0, 1 / 30, 1)]
    assert newest - was > 2
    assert drawn == pytest.approx([was, newest, newest], abs=0.6)


def test_the_camera_follows_the_mouse_and_the_night_closes_around_it():
    player = MicePlayer("lights_out").run(30, holding("right"))
    scene = player.scene()
    (night,) = (each for each in scene.things if isinstance(each, Darkness))
    assert night.lights == [scene.camera.centre] == [pytest.approx(player.own_mouse().box.centre)]
    assert draw(scene, (800, 400)).get_at((700, 200))[:3] == (0, 0, 0)


def test_the_shaman_summons_what_is_previewed_and_never_out_of_range():
    player, far_away = MicePlayer("the_gap", players=2), Controls(pointer=(220, -900))
    player.press("tool 1", "next tool", "turn right", "ghost", "anchor", "anchor", "anchor end")
    chosen = [each.text for each in player.scene().panels[0].items if each.selected]
    preview = [each for each in player.scene(far_away).things if isinstance(each, Sprite)][-1]
    _, summon = player.press("summon", controls=far_away)
    assert chosen == ["small box"]
    assert summon == Summon(Code.SMALL_BOX, summon.x, summon.y, 15, True, 11, 0)
    assert (*preview.box.centre, preview.degrees) == pytest.approx((summon.x, summon.y, 15), abs=1)
    assert [each.code for each in player.run(40).seat.updated_feed().view().objects] == [1, 11]


def test_the_shaman_can_aim_with_keys_alone():
    player = MicePlayer("the_gap", players=2)
    keys, summon = player.press("aim up", "aim up", "aim left", "summon")
    assert keys == Input(run=0, jump=False)
    assert (summon.x, summon.y) == pytest.approx((270, 285), abs=0.1)


def test_a_mouse_has_no_palette():
    player = MicePlayer("the_gap")
    assert not player.scene().panels
    assert not player.press("next tool", "summon")


def test_a_terminal_without_colour_shows_the_game():
    scene = MicePlayer("first_steps").scene(screen=Screen(100, 60, coarse=True))
    text = str(FrameComposer(NO_COLOUR).compose(scene, (100, 30))[0])
    for mark in ("@>", "( )", " C ", "####", "Time 2:00", "Fetch the cheese"):
        assert mark in text


def test_a_decoration_with_no_picture_is_left_out():
    assert pixels(xml("", '<P T="13" X="400" Y="300"/>')) == pixels(xml(""))


def test_each_backdrop_decoration_object_and_ground_looks_different():
    maps = [xml("", settings=f'F="{number}"') for number in range(-1, 7)]
    maps += [xml("", f'<P T="{number}" X="400" Y="300"/>') for number in range(13)]
    maps += [xml("", objects=thing(code, 400, 200)) for code in (0, 1, 2, 3, 6, 7, 10, 17, 28, 32)]
    shown = set(GroundType) - {GroundType.INVISIBLE}
    maps += [xml(ground(400, 200, 200, 100, int(kind), o="ff0000")) for kind in shown]
    assert len(set(map(pixels, maps))) == len(maps)


def test_hidden_grounds_and_anchors_are_not_drawn():
    hidden = floor(14) + floor(m="") + floor(12)
    assert pixels(xml(hidden, objects=thing(11, 9, 9), settings='mc=""')) == pixels(xml(""))


@pytest.mark.parametrize("hidden", [floor(14), floor(m=""), floor(12)])
def test_a_map_that_relies_on_pictures_shows_its_hidden_grounds(hidden):
    assert pixels(xml(hidden, settings='D="scene.png"')) == pixels(xml(floor(12, o="3a4260")))


def test_the_line_of_a_joint_follows_its_grounds(tmp_path):
    grounds = floor() + ground(400, 100, 20, 20, p="1,0,0,0")
    (tmp_path / "map.xml").write_text(
        xml(grounds, joints='<JPL M2="1" P1="0,0" P3="9,9" P4="400,0" R="0" c="ff0000,2,1,0"/>')
    )
    scene = MicePlayer(tmp_path / "map.xml").scene(later=1)
    (line,) = (each for each in scene.things if getattr(each, "colour", ()) == (255, 0, 0, 255))
    assert line.points[:3] == [(0, 0), (9, 9), (400, 0)]
    assert line.points[3][1] > 100


def test_a_ground_that_moves_takes_its_texture_along():
    (block,) = level_of(xml(ground(400, 200, 100, 100, 10, "1"))).content.grounds

    def seen_from(x, y, follow=1):
        camera = Camera((400 + x * follow, 200 + y * follow), (80, 80))
        scene = Scene(camera, list(ground_figures(block, (400 + x, 200 + y, 0), coarse=False)))
        return pygame.image.tobytes(draw(scene, (80, 80)), "RGB")

    assert seen_from(0, 0) == seen_from(7, -5) != seen_from(7, -5, follow=0)


def test_cheese_is_in_front_of_a_ground_only_where_the_map_says_so():
    wall = ground(400, 200, 200, 200, N="")
    cheeses = ("", '<F X="400" Y="200"/>', '<F X="400" Y="200" D=""/>')
    bare, behind, in_front = (pixels(xml(wall, each)) for each in cheeses)
    assert bare == behind != in_front


def test_the_menu_starts_a_game_on_maps_that_exist():
    page = FRONTEND.menu()[0].act()
    start, _, maps, *_ = page.fields()
    for name in maps.options:
        maps.choose(name)
        playlist = Playlist([start.act().options[0].removeprefix("--map=")], None)
        assert page.preview(WINDOW).things
        assert len(playlist.maps) == (1 if name != maps.options[0] else len(maps.options) - 1)


def test_play_saves_a_screenshot(tmp_path):
    assert tuxarena("play", "--map", "lagoon", "--screenshot", tmp_path / "a.png").returncode == 0
    red, _, blue, _ = pygame.image.load(tmp_path / "a.png").get_at((640, 20))
    assert blue > red + 60


def test_every_real_map_can_be_drawn(corpus):
    for path in sorted((corpus / "mice").glob("*.xml")):
        picture = draw(FRONTEND.overview(load_level(locate(str(path)))), (200, 100))
        assert len(set(pygame.image.tobytes(picture, "RGB"))) > 3, path
