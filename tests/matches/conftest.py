import pytest

from tests.matches.toy import Toy, level
from tuxarena.games.interface import Ruleset
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.match import Match


@pytest.fixture
def toy_match(monkeypatch):
    """Makes a match of the toy game, on the map `a`."""
    monkeypatch.setattr("tuxarena.matches.match.ruleset_of", lambda game: Ruleset(1, Toy))
    return lambda **setup: Match(level("a"), MatchSetup(**setup))
