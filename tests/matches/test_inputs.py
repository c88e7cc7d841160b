from tuxarena.matches.inputs import InputQueue
from tuxarena.protocol.xtux import DIALECT, Input


def queue_of(*inputs):
    queue = InputQueue(DIALECT.idle)
    for each in inputs:
        queue.put(each)
    return queue


def test_numbered_inputs_are_applied_one_a_tick_and_the_last_repeats():
    queue = queue_of(Input(seq=1, heading=10), Input(seq=2, heading=20))
    assert [(queue.take().heading, queue.ack) for _ in range(3)] == [(10, 1), (20, 2), (20, 2)]


def test_a_field_left_out_keeps_its_value():
    held = queue_of(Input(move=(1, 0), fire=True), Input(heading=64)).take()
    assert (held.move, held.heading, held.fire) == ((1, 0), 64, True)


def test_without_a_number_the_newest_wins():
    assert queue_of(Input(heading=1), Input(heading=2), Input(heading=3)).take().heading == 3


def test_overflow_drops_the_oldest_but_keeps_its_shot():
    queue = queue_of(Input(seq=1, fire=True), *(Input(seq=n, fire=False) for n in range(2, 7)))
    taken = [(bool(queue.take().fire), queue.ack) for _ in range(4)]
    assert taken == [(True, 4), (False, 5), (False, 6), (False, 6)]


def delays(arrivals):
    """How many inputs are left waiting after each tick, given how many come before it."""
    queue, sent, left = queue_of(), 0, []
    for count in arrivals:
        for _ in range(count):
            sent += 1
            queue.put(Input(seq=sent))
        queue.take()
        left.append(sent - queue.ack)
    return left


def test_the_backlog_that_a_stall_leaves_is_worked_off():
    assert delays([0, 0, 3] + [1] * 199)[2:] == [2] * 10 + [1] * 151 + [0] * 39


def test_a_spare_input_that_jitter_needs_now_and_then_is_kept():
    round_ = [2] + [1] * 100 + [0]
    assert delays(round_ * 3) == ([1] * 101 + [0]) * 3


def test_an_input_that_is_skipped_to_catch_up_keeps_its_shot():
    queue, shots = queue_of(Input(seq=1), Input(seq=2)), {}
    for seq in range(3, 15):
        queue.put(Input(seq=seq, fire=seq == 11))
        fire = queue.take().fire
        shots[queue.ack] = fire
    assert (11 in shots, shots[12], shots[13]) == (False, True, False)
