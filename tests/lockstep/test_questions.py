"""Both ways of asking programs: by polling, and in threads as on Windows."""

import sys
from contextlib import ExitStack, closing
from math import inf

import pytest

from tuxarena.bots.program import Program, ProgramError
from tuxarena.lockstep.questions import Question, ask_all, ask_in_threads

pytestmark = pytest.mark.parametrize("ask", [ask_all, ask_in_threads])


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(code):
            command = [sys.executable, "-ISuc", f"import time\n{code}"]
            return stack.enter_context(closing(Program(command, print)))

        yield start


def test_long_questions_and_early_answers_arrive_whole_and_in_order(ask, start):
    program = start("print(len(input()), 'x' * 200_000, sep='\\n'); input()")
    lines = []
    for text in (b"x" * 200_000 + b"\n", b"\n"):
        ask([question := Question(program, text, inf)])
        lines.append(question.answer().strip())
    assert lines == [b"200000", b"x" * 200_000]


def test_one_that_is_late_or_gone_costs_the_others_nothing(ask, start):
    deaf = Question(start("time.sleep(3600)"), b"x" * 200_000, 0.2)
    gone = Question(start("raise SystemExit(3)"), b"x" * 200_000, inf)
    prompt = Question(start("print(input())"), b"hello\n", inf)
    ask([deaf, gone, prompt])
    assert prompt.answer().strip() == b"hello"
    assert deaf.answer() is None
    with pytest.raises(ProgramError, match="ended its process, with status 3"):
        gone.answer()
