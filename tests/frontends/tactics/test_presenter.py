import re
from random import Random

import pytest

from tests.frontends.tactics.player import TacticsPlayer
from tests.tactics import MAP, SCRIPT, TWO_PEOPLE, UNIT, local_match_on, write_files
from tuxarena.frontends.interface import Controls
from tuxarena.frontends.tactics import FRONTEND
from tuxarena.frontends.tactics.camera import CELL
from tuxarena.frontends.tactics.colours import side_colour
from tuxarena.protocol.tactics import Fire, Step
from tuxarena.scene import Choice
from tuxarena.scene.drawing import draw
from tuxarena.window.display import Offscreen

CLOSE = SCRIPT.replace('x="6"', 'x="4"')


def desk_at(folder, script=SCRIPT, **files):
    return TacticsPlayer(local_match_on(write_files(folder, script, **files)))


def test_a_click_walks_and_a_click_on_an_enemy_in_range_fires(tmp_path):
    player = desk_at(tmp_path, CLOSE)
    player.click(3, 1)
    assert (player.position.unit(0).sectors, player.position.scores[0]) == (
        ((3, 1), (2, 1), (1, 1)),
        50,
    )
    player.click(4, 1)
    assert player.position.winner == 0


def test_the_keyboard_alone_can_walk_undo_aim_and_fire(tmp_path):
    player = desk_at(tmp_path, CLOSE)
    player.press("step down", "undo")
    assert player.position.unit(0).sectors == ((1, 1),)
    player.press("cursor right", "cursor right", "choose", "weapon 0")
    assert player.messages("choose") == [Fire(0, 0, (4, 1))]


def test_a_second_click_goes_on_from_the_first_before_the_server_has_answered(tmp_path):
    player = desk_at(tmp_path)
    player.point(2, 1)
    assert player.messages("click") == [Step(0, "right")]
    player.point(2, 2)
    assert player.messages("click") == [Step(0, "down")]


def test_the_servers_reason_follows_an_illegal_key_and_play_goes_on(tmp_path):
    player = desk_at(tmp_path)
    player.press("step up")
    player.press("step right")
    assert player.refusals == ["there is no tile at (1,0)"]
    assert player.position.unit(0).head == (2, 1)


def test_the_next_unit_is_selected_when_one_finishes():
    player = TacticsPlayer(local_match_on("skirmish"))
    player.press("rest")
    assert [panel.title for panel in player.scene.panels][-1] == "Quill"
    player.click(2, 7)
    assert [panel.title for panel in player.scene.panels][-1] == "Bulwark"


def test_units_are_deployed_and_taken_back():
    player = TacticsPlayer(local_match_on("vault"))
    player.press("choose", "next", "choose", "next", "choose", "undo")
    player.click(6, 11)
    player.press("end turn")
    (unit,) = player.position.units_of(0)
    assert (player.position.kinds[unit.kind].name, unit.head) == ("Bulwark", (7, 11))
    assert player.position.round == 1


def test_an_enemys_weapons_can_be_read_while_deploying():
    player = TacticsPlayer(local_match_on("vault"))
    guard = player.position.units_of(1)[-1]
    player.point(*guard.head)
    player.wait(1)
    assert f"Size 1 of {guard.max_size}, speed {guard.speed}" in player.text()
    assert f"{guard.weapons[0].name}:" in player.text()


def head_column(player, marker):
    return next(line.index(marker) for line in player.text().splitlines() if marker in line)


def test_steps_that_arrive_together_are_shown_one_by_one(tmp_path):
    player = desk_at(tmp_path)
    columns = [head_column(player, "Pa1")]
    player.click(3, 1, ticks=0)
    for _ in range(20):
        player.wait(1)
        columns.append(head_column(player, "Pa1"))
    assert len(set(columns)) == 3
    assert columns == sorted(columns)


def test_the_board_catches_up_with_commands_that_went_unheard(tmp_path):
    player = desk_at(tmp_path)
    before = head_column(player, "Pa1")
    player.seat.send(Step(0, "right"))
    player.local.match.reconnect(player.seat.welcome.you)
    player.wait()
    assert head_column(player, "Pa1") > before


def test_a_clock_that_stops_at_the_end_still_shows_the_last_position(tmp_path):
    player = desk_at(tmp_path, CLOSE)
    for command in (Step(0, "right"), Step(0, "right"), Fire(0, 0, (4, 1))):
        player.seat.send(command)
    player.wait(1)
    assert "Pa2" not in player.text()


def test_an_empty_seat_can_be_played_at_the_same_screen(tmp_path):
    player = desk_at(tmp_path, TWO_PEOPLE)
    player.press("end turn")
    assert "Waiting for a player" in player.text()
    assert player.messages("step left") == []
    player.press("sit", ticks=2)
    assert player.scene.banner == "Your turn, South"
    player.press("step left")
    assert player.position.unit(1).head == (5, 1)


def test_a_terminal_shows_the_board_the_turn_and_the_weapons(tmp_path):
    text = desk_at(tmp_path).text()
    for part in ("Pa1", "Pa2", "$", "+++", "Turn North", "Poke", "2 damage, range 1"):
        assert part in text


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (200, 60)])
def test_the_largest_board_scrolls_to_the_selected_unit(tmp_path, size):
    rows = f"<row>{'1' * 256}</row>" * 256
    wide = MAP.replace("<row>111111</row>\n<row>110111</row>", rows)
    player = desk_at(tmp_path, SCRIPT.replace('x="1" y="1"', 'x="200" y="250"'), map=wide)
    player.wait()
    assert "Pa1" in player.text(*size)
    seen = player.scene.camera.viewport((1000, 660)).world
    assert seen.x < 199 * CELL < seen.right
    assert seen.y < 249 * CELL < seen.bottom


def test_keys_and_buttons_pressed_at_random_play_on_from_deployment(tmp_path):
    write_files(tmp_path, unit=UNIT.replace('"hit"', '"mapOff"'))
    player = TacticsPlayer(local_match_on(tmp_path / "maps/yard.map", open_seats=True))
    rng, window = Random(1), Offscreen((480, 320))
    keys = [action for action in FRONTEND.actions if action != "rematch"]
    for press in range(400):
        items = [item for panel in player.scene.panels for item in panel.items]
        buttons = [item.action for item in items if isinstance(item, Choice)]
        player.point(rng.randint(0, 7), rng.randint(0, 3))
        player.press(rng.choice([*keys, *buttons, *["click"] * 9]), ticks=3)
        if press % 20 == 0:
            window.show(player.scene)
    assert player.position.round > 1


def test_the_overview_shows_each_sides_colour_and_leaves_gaps_dark(tmp_path):
    scene = FRONTEND.overview(local_match_on(write_files(tmp_path)).match.level)
    picture = draw(scene, tuple(map(round, scene.camera.span)))
    north, south, gap = (
        picture.get_at((x * CELL, y * CELL - 17)) for x, y in ((1, 1), (6, 1), (3, 2))
    )
    assert (north[:3], south[:3], gap[:3]) == ((255, 255, 0), (255, 0, 0), scene.background)


@pytest.mark.parametrize(
    ("team_colour", "shown"),
    [(0x000000, (150, 150, 150)), (0x000080, (64, 64, 160)), (0xFF0000, (255, 0, 0))],
)
def test_a_dark_team_colour_is_lightened_so_that_its_units_are_not_taken_for_gaps(
    team_colour, shown
):
    assert side_colour(team_colour) == shown


def test_a_small_terminal_has_room_for_an_enemys_weapons_beside_five_of_ones_own(tmp_path):
    weapons = "".join(f'<weapon name="W{n}" type="slow" range="1" power="{n}"/>' for n in range(4))
    unit = UNIT.replace("<weapons>", f"<weapons>{weapons}")
    player = desk_at(tmp_path, SCRIPT.replace("South", "South " * 60), unit=unit)
    player.press(*["cursor right"] * 5, ticks=1)
    assert "Poke: 2 damage, range 1" in player.text()


def test_a_resting_mouse_leaves_the_cursor_to_the_keys_as_the_board_scrolls():
    player, rows, centres = TacticsPlayer(local_match_on("crossfire")), [], set()
    player.press("zoom in", "zoom in", ticks=1)
    for _ in range(12):
        player.press("cursor down", ticks=1)
        player.controls = Controls(pointer=player.scene.camera.centre)
        player.wait(2)
        labels = [
            *player.scene.status,
            *(item for each in player.scene.panels for item in each.items),
        ]
        [cell] = (label.value for label in labels if label.text == "Cell")
        rows.append(int(re.findall(r"\d+", cell)[1]))
        centres.add(player.scene.camera.centre)
    assert len(centres) > 2
    assert rows == sorted(rows)


def test_every_step_of_the_zoom_shows():
    player = TacticsPlayer(local_match_on("skirmish"))
    player.press(*["zoom out"] * 4, ticks=1)
    whole = player.scene.camera.span
    player.press("zoom in", ticks=1)
    assert player.scene.camera.span[0] < whole[0]
