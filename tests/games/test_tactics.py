import re

import pytest

from tests.tactics import MAP, SCRIPT, TWO_PEOPLE, local_match_on, step_until, write_files
from tuxarena.protocol.messages import Error, Notice
from tuxarena.protocol.tactics import Delegate, EndTurn, Fire, Played, Rematch, Sit, Step
from tuxarena.rules.tactics.computer import CELLS_AT_A_STRETCH, computer_turn
from tuxarena.rules.tactics.turns import after


@pytest.fixture
def local(tmp_path):
    return local_match_on(write_files(tmp_path, TWO_PEOPLE))


def view(seat):
    return seat.updated_feed().view()


def heard(seat, kind):
    return [news for news in seat.updated_feed().take_news() if isinstance(news, kind)]


def refusal(seat, command):
    """The reason why a command is refused, which must leave everything as it was."""
    before = view(seat)
    seat.send(command)
    (error,) = heard(seat, Error)
    assert view(seat) is before
    return error.message


def test_people_take_the_local_seats_in_order_and_later_arrivals_watch(local):
    ann, bob, cy = map(local.join, ("Ann", "Bob", "Cy"))
    assert [view(seat).sides for seat in (ann, bob, cy)] == [(0,), (1,), ()]
    assert [seat.name for seat in view(cy).seats] == ["North", "South"]
    assert [bool(view(seat).legal) for seat in (ann, bob, cy)] == [True, False, False]
    assert "watching" in heard(cy, Notice)[0].text


def test_a_refused_command_says_why_and_changes_nothing(local):
    ann, bob, cy = map(local.join, ("Ann", "Bob", "Cy"))
    assert refusal(ann, Step(0, "up")) == "there is no tile at (1,0)"
    assert refusal(ann, Fire(0, 1, (2**31, 1))) == "No action takes no cell to aim at"
    assert refusal(bob, EndTurn()) == "it is North's turn"
    assert "have no seat" in refusal(cy, EndTurn())
    assert "have no seat" in refusal(cy, Rematch())
    assert refusal(cy, Sit(0)) == "that seat is taken"
    assert refusal(cy, Sit(2)) == "the sides are numbered from 0 to 1"
    assert refusal(ann, Delegate(1)) == "that seat is somebody else's"


def test_the_computer_plays_its_seat_a_command_at_a_time(tmp_path):
    local = local_match_on(write_files(tmp_path, SCRIPT))
    ann, bob = local.join("Ann"), local.join("Bob")
    assert refusal(bob, Sit(1)) == "that is the computer's seat"
    start, frames = view(ann).position, ann.updated_feed().frames_received
    ann.send(EndTurn())
    step_until(local, lambda: view(ann).position.round == 2)
    commands = [played.command for played in heard(ann, Played)]
    assert commands[1:] == computer_turn(after(start, commands[:1]))
    assert after(start, commands) == view(ann).position
    assert ann.updated_feed().frames_received - frames == len(commands)


def test_on_the_largest_board_the_computer_spreads_its_search_over_many_ticks(tmp_path):
    rows = f"<row>{'1' * 256}</row>" * 256
    map = re.sub("<options>.*</map>", f"<map>{rows}</map>", MAP, flags=re.DOTALL)
    script = SCRIPT.replace('x="6" y="1"', 'x="256" y="256"')
    local = local_match_on(write_files(tmp_path, script, map))
    ann = local.join("Ann")
    ann.send(EndTurn())
    step_until(local, lambda: view(ann).played == 2)
    assert local.match.tick > 256**2 // CELLS_AT_A_STRETCH
    step_until(local, lambda: view(ann).my_turn)
    assert view(ann).position.unit(1).head == (256, 254)


def test_an_idle_room_sends_nothing_even_while_the_clock_runs(tmp_path):
    local = local_match_on(write_files(tmp_path), turn_seconds=60)
    ann = local.join("Ann")
    local.step()
    ann.messages()
    for _ in range(300):
        local.step()
        assert ann.messages() == []


def test_an_empty_seat_waits_without_a_clock_until_somebody_takes_it(tmp_path):
    local = local_match_on(write_files(tmp_path, TWO_PEOPLE), turn_seconds=1)
    local.join("Ann").send(EndTurn())
    for _ in range(100):
        local.step()
    bob = view(local.join("Bob"))
    assert (bob.my_turn, bob.position.round, bob.seconds_left) == (True, 1, 1)


def test_the_clock_ends_a_turn_and_deploys_for_one_who_has_not(tmp_path):
    write_files(tmp_path)
    local = local_match_on(tmp_path / "maps/yard.map", turn_seconds=2)
    ann, _ = local.join("Ann"), local.join("Bob")
    step_until(local, lambda: view(ann).position.turn == 1)
    assert (local.match.tick, len(view(ann).position.units)) == (60, 2)
    assert heard(ann, Notice) == [Notice("Ann has run out of time.")]
    step_until(local, lambda: view(ann).position.round == 2)
    assert local.match.tick == 240


def test_the_computer_takes_over_an_abandoned_seat_until_somebody_else_does(local):
    ann, bob, cy = map(local.join, ("Ann", "Bob", "Cy"))
    local.match.leave(ann.welcome.you)
    step_until(local, lambda: view(bob).played == 1)
    assert heard(bob, Notice) == [Notice("The computer takes over from North.")]
    cy.send(Sit(0))
    for _ in range(30):
        local.step()
    assert (view(cy).my_turn, view(cy).played) == (True, 1)


def test_one_person_holds_two_seats_and_keeps_them_for_the_next_match(local):
    ann = local.join("Ann")
    ann.send(Sit(1))
    while not view(ann).position.over:
        for command in computer_turn(view(ann).position):
            ann.send(command)
    assert "is over" in refusal(ann, EndTurn())
    local.step()
    result = local.match.result
    assert {(score.name, score.score) for score in result.scores} == {("North", 50), ("South", 0)}
    assert len({score.id for score in result.scores}) == 2
    assert result.winner == view(ann).seats[view(ann).position.winner].name
    step_until(local, lambda: local.match.levels_started == 2)
    assert (view(ann).sides, view(ann).played) == ((0, 1), 0)


def test_a_seat_given_to_the_computer_stays_so_in_a_rematch(local):
    ann = local.join("Ann")
    ann.send(Delegate(1))
    ann.send(Rematch())
    step_until(local, lambda: local.match.levels_started == 2)
    assert [seat.computer for seat in view(ann).seats] == [False, True]


def test_a_rematch_needs_everybody_who_is_seated(local):
    ann, bob = local.join("Ann"), local.join("Bob")
    ann.send(Step(0, "right"))
    ann.send(Rematch())
    local.step()
    assert heard(bob, Notice) == [Notice("Ann asks for a rematch.")]
    assert view(bob).played == 1
    bob.send(Rematch())
    local.step()
    assert (view(bob).played, view(bob).sides, local.match.levels_started) == (0, (1,), 2)


def test_a_watcher_does_not_take_a_later_arrivals_seat_in_the_next_match(local):
    ann, bob, cy = map(local.join, ("Ann", "Bob", "Cy"))
    local.match.leave(ann.welcome.you)
    dan = local.join("Dan")
    for seat in (bob, dan):
        seat.send(Rematch())
    step_until(local, lambda: local.match.levels_started == 2)
    assert [view(seat).sides for seat in (bob, cy, dan)] == [(1,), (), (0,)]


def holders(local):
    members = local.match.roster.members
    return [seat.player and members[seat.player].name for seat in local.match.game.seating.seats()]


@pytest.mark.parametrize(
    ("map", "arrivals", "seated"),
    [
        ("skirmish", "bot1 Ann", ["Ann", "bot1"]),
        ("skirmish", "bot1 bot2 bot3 Ann Bob", ["Ann", "bot1"]),
        ("bridges", "bot1", [None, "bot1"]),
        ("bridges", "bot1 bot2 Ann Bob", ["Ann", "Bob"]),
        ("crossfire", "Ann bot1 bot2 Bob", ["Ann", "Bob", "bot2", "bot1"]),
    ],
)
def test_the_servers_bots_take_the_computers_seats_and_give_way_to_people(map, arrivals, seated):
    local = local_match_on(map)
    for name in arrivals.split():
        local.match.join(name, bot=name.startswith("bot"))
    assert holders(local) == seated


def test_a_rematch_does_not_wait_for_a_bot_which_moves_over_to_let_people_keep_their_seats(local):
    local.match.join("bot", bot=True)
    ann = local.join("Ann")
    for command in (Delegate(0), Sit(1), Rematch()):
        ann.send(command)
    step_until(local, lambda: local.match.levels_started == 2)
    assert holders(local) == ["bot", "Ann"]


def test_open_seats_go_in_order_and_the_computer_plays_the_rest():
    local = local_match_on("crossfire", open_seats=True)
    ann, _ = local.join("Ann"), local.join("Bob")
    assert [seat.name for seat in view(ann).seats] == ["Ann", "Bob", "Computer", "Computer 4"]
    assert [seat.computer for seat in view(ann).seats] == [False, False, True, True]


def test_the_checksum_follows_the_position(local):
    ann = local.join("Ann")
    before = local.match.game.checksum()
    ann.send(Step(0, "right"))
    assert local.match.game.checksum() != before
