"""Rounds to store, without playing them."""

from uuid import uuid4

from tuxarena.host.storage.records import Participant, PlayedRound

NOW = 1_800_000_000.0


def line(name, place=None, score=0, team=None, kills=0, deaths=0, key=None, bot=False, seated=True):
    return Participant(name, score, team, kills, deaths, place, bot, key, seated)


def played(*lines, room="main", private=False, ended=NOW, **more):
    winner = next((each.team or each.name for each in lines if each.place == 0), None)
    about = room, private, "xtux", "yard.map", "deathmatch", winner
    return PlayedRound(uuid4().hex, *about, (), lines, 60.0, ended)._replace(**more)


def duel(winner, loser, **more):
    return played(
        line(winner, 0, 3, kills=3, deaths=1), line(loser, 1, 1, kills=1, deaths=3), **more
    )
