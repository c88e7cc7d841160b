"""The built-in players, which are one fighter with more or less skill."""

from tuxarena.bots.xtux.fighter import Fighter, Skill


class Easy(Fighter):
    """Slow and sloppy. It stands still to shoot, and uses only what it happens to pick up."""

    skill = Skill(reaction_seconds=0.4, aim_error=7)


class Normal(Fighter):
    """Fetches weapons and health, and keeps moving."""

    skill = Skill(reaction_seconds=0.3, aim_error=6, collects=True, circles=True)


class Hard(Fighter):
    """Also leads its shots and dodges."""

    skill = Skill(
        reaction_seconds=0.2, aim_error=1, collects=True, circles=True, leads=True, dodges=True
    )
