"""Whether a map suits a game type, and how even it is for the type's teams."""

from collections.abc import Iterator
from random import Random

from tuxarena.checks.interface import Findings
from tuxarena.checks.xtux.play import Doubt
from tuxarena.checks.xtux.walks import Walk, measure_walks
from tuxarena.formats.levels import Level
from tuxarena.formats.problems import Report
from tuxarena.formats.tiled.levels import ImportedMap
from tuxarena.formats.xtux import is_tiled
from tuxarena.formats.xtux.events import CompleteObjective, EndLevel
from tuxarena.formats.xtux.kinds import characters
from tuxarena.formats.xtux.maps import Arena, Goal, Mode
from tuxarena.games.interface import GameTypeSpec, Settings
from tuxarena.games.xtux.players import spawn_points_of
from tuxarena.gametypes import GameType, Team
from tuxarena.gametypes.places import MAX_TILES_WALKED
from tuxarena.gametypes.runner import GameTypeRunner
from tuxarena.rules.xtux.terrain import Terrain
from tuxarena.text import counted

LEAST_EVENNESS = 0.8
SLACK_TILES = 2
"""Walks that differ by no more than this are even enough, however short they are."""
LEAST_TILES_APART = 8


def check_suitability(level: Level[Arena], spec: GameTypeSpec) -> Findings:
    """The map is looked at as the type sets it up for a round."""
    arena, report = level.content, Report(level.source.found.file)
    rules = GameTypeRunner(level, Settings(gametype=spec), Random(0), []).rules
    doubts = list(_unfit(arena, rules))
    remark, facts = "", dict[str, object]()
    # Teams that a type does not keep even are not meant to be alike.
    if rules.balanced and len(teams := rules.world.teams) > 1:
        walks = measure_walks(rules)
        doubts += (*_badly_marked(arena, teams), *_uneven(arena, walks))
        evenness = min(walk.evenness for walk in walks)
        marked = all(_line_of(arena, f"{team.name}_BASE", f"{team.name}_SPAWN") for team in teams)
        remark = f", {'marked' if marked else 'unmarked'} bases, {evenness:.0%} even"
        facts = {
            "bases": {team.name: team.base for team in teams},
            "marked": marked,
            "evenness": round(evenness, 2),
            "walks": {walk.route: walk.tiles for walk in walks},
        }
    for doubt in doubts:
        report.warning(doubt.line, f"for {spec.name}, {doubt.message}")
    problems = report.problems
    if problems and is_tiled(level.source.found.file):  # The lines are those of its translation.
        problems = list(map(ImportedMap(level.source).translation.listing.located, problems))
    return Findings(
        tuple(problems),
        f"{'does not suit' if doubts else 'suits'} {spec.name}{remark}",
        {"suitability": {"gametype": spec.name, "suits": not doubts, **facts}},
    )


def _unfit(arena: Arena, rules: GameType) -> Iterator[Doubt]:
    if rules.exits == "campaign" and not _can_be_finished(arena):
        yield Doubt(1, "the level has no end; add an ENDLEVEL event, or an OBJECTIVE")
    if arena.mode is Mode.HOLYWAR and not rules.teams and len(spawn_points_of(arena)) < 2:
        yield Doubt(1, "enemies all start in one place; add more SPAWN lines")


def _can_be_finished(arena: Arena) -> bool:
    ends = (e for e in arena.events if isinstance(e.effect, EndLevel | CompleteObjective))
    return arena.objective.goal is Goal.ELIMINATE_CLASS or any(event.cells for event in ends)


def _badly_marked(arena: Arena, teams: list[Team]) -> Iterator[Doubt]:
    for sort in ("BASE", "SPAWN"):
        names = [f"{team.name}_{sort}".upper() for team in teams]
        lacking = [name for name in names if not _line_of(arena, name)]
        if lacking and (line := _line_of(arena, *names)):
            yield Doubt(line, f"every team needs this mark, or none; add a {lacking[0]}")
    if len({len(team.spawn_points) for team in teams}) > 1:
        counts = (f"{t.name} has {counted(len(t.spawn_points), 'spawn point')}" for t in teams)
        line = _line_of(arena, *(f"{team.name}_SPAWN" for team in teams))
        yield Doubt(line or 1, f"{' and '.join(counts)}; give each team the same number")
    terrain, character = Terrain(arena.clips), next(iter(characters(arena.kinds).values()))
    for mark in arena.marks:
        if mark.kind.endswith("_BASE") and terrain.blocks(character, mark.x, mark.y):
            yield Doubt(mark.line, f"nobody can stand on {mark.kind}; move it to open floor")


def _line_of(arena: Arena, *marks: str) -> int | None:
    names = [name.upper() for name in marks]
    return next((mark.line for mark in arena.marks if mark.kind in names), None)


def _uneven(arena: Arena, walks: list[Walk]) -> Iterator[Doubt]:
    line = _line_of(arena, "RED_BASE", "BLUE_BASE") or 1
    between_bases = walks[0]
    if between_bases.lengths and (apart := min(between_bases.lengths)) < LEAST_TILES_APART:
        yield Doubt(line, f"the bases are only {apart:g} tiles apart; make it {LEAST_TILES_APART}")
    # Bases with no way between them explain all the other walks.
    for walk in [between_bases] if between_bases.cut_off else walks:
        if walk.cut_off:
            yield Doubt(
                line,
                f"{' and '.join(walk.cut_off)} cannot walk from {walk.route}, by the doors that "
                f"start open and the nearest {MAX_TILES_WALKED:,} tiles",
            )
        elif walk.evenness < LEAST_EVENNESS and max(walk.lengths) - min(walk.lengths) > SLACK_TILES:
            each = " and ".join(f"{tiles:g} tiles for {team}" for team, tiles in walk.tiles.items())
            yield Doubt(line, f"the walk from {walk.route} is uneven: {each}")
