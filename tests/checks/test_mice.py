import json
import subprocess
import sys

import pytest

from tests.games.mice.arena import cheese, floor, ground, hole, thing, xml
from tests.running import ROOT, tuxarena_here
from tuxarena.checks.mice import check
from tuxarena.formats.levels import locate

GOALS = cheese(700) + hole(50)
WITHOUT_THE_ENGINE = (
    "import sys; sys.modules['pyb2d3'] = None; from tuxarena.cli.main import main; main()"
)


def problems(tmp_path, text):
    (tmp_path / "map.xml").write_text(text)
    return check(locate(str(tmp_path / "map.xml"))).problems


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (xml(items=hole(50)), "cannot be won: it has no cheese"),
        (xml(items=cheese(50)), "cannot be won: it has no hole"),
        (xml(items=hole(50) + cheese(50, 900)), "every cheese lies off the map"),
        (xml(items=GOALS, start=(100, 360)), "mice start at (100, 360), inside ground 0"),
        (xml(items=GOALS + '<DC X="5" Y="370"/>'), "the shaman starts at (5, 370), inside"),
        (xml(items=GOALS, start=(100, 600)), "off the map"),
        (xml(items=GOALS, settings='G="501,10"'), "wind (G) is 501"),
        (xml(items=GOALS, settings='G="0,-51"'), "gravity (G) is -51"),
        (xml(items=GOALS, settings='L="2000"'), "width (L) is 2000"),
        (xml(items=GOALS, settings='H="900"'), "height (H) is 900"),
        (
            xml(floor(20) + floor(20), GOALS),
            "honey is not simulated, and is merely solid (ground 0 and 1",
        ),
        (xml(floor(12), GOALS), "type 12 or 13 is invisible"),
        (xml(floor(12, o="red"), GOALS), "type 12 or 13 is invisible"),
        (xml(floor(i="0,0,a.png"), GOALS), "a picture (i) is not drawn"),
        (xml(floor(n=""), GOALS), "has the attribute n, which is ignored; write it as N"),
        (xml(floor(C=4), GOALS), "write it as c"),
        (xml(items=GOALS, settings='g="0,5"'), "write it as G"),
        (xml(floor(21), GOALS), "galaxy is not simulated"),
        (xml(floor(archAcc=1), GOALS), "archAcc is not simulated"),
        (xml(floor(angDampMax=1), GOALS), "angDampMax is not simulated"),
        (xml(items=GOALS + '<DC2 X="5" Y="5"/>'), "two shamans"),
        (xml(items=GOALS + '<T X="5" Y="5" CT="2"/>'), "two shamans"),
        (xml(items=GOALS, settings='defilante="0,0,0,0"'), "defilante is not simulated"),
        (xml(items=GOALS, settings='D="sky.png"'), "pictures"),
        (xml(items=GOALS, settings='shaman_tools="1,95"'), "lists the object 95"),
        (xml(items=GOALS, objects=2 * thing(33, 0, 0)), "code 33 are not simulated"),
        (xml(items=GOALS, objects=thing(26, 0, 0)), "portals in a map are left out"),
        (xml(items=GOALS, objects=12 * thing(12, 0, 0)), "only the first 11 motors"),
    ],
)
def test_each_doubt_is_one_warning(tmp_path, text, warning):
    (problem,) = problems(tmp_path, text)
    assert problem.severity == "warning"
    assert warning in problem.message


def test_a_spawn_in_a_turned_ground_or_in_water(tmp_path):
    post = ground(100, 250, 200, 10, p="0,0,0,0,90")
    assert "inside ground 0" in problems(tmp_path, xml(post, GOALS))[0].message
    assert not problems(tmp_path, xml(ground(100, 335, 200, 200, 9), GOALS))


def test_a_map_too_heavy_to_play_is_an_error(tmp_path):
    (problem,) = problems(tmp_path, xml(items=GOALS, objects=500 * thing(1, 0, 0)))
    assert (problem.severity, "250,000" in problem.message) == ("error", True)


def test_only_hosting_needs_the_engine(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-c", WITHOUT_THE_ENGINE, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=120)

    assert run("check", "--strict", ROOT / "data/mice").returncode == 0
    assert run("render", "clockwork", "-o", tmp_path / "map.png").returncode == 0
    refused = run("match", "--map", "first_steps", "--bots", 1)
    assert (refused.returncode, 'pip install ".[mice]"' in refused.stderr) == (1, True)


def test_the_facts_of_real_maps(corpus):
    expected = json.loads((corpus / "mice/expected.json").read_text())
    done = tuxarena_here("check", "--json", corpus / "mice")
    found = {
        each["path"].rsplit("/", 1)[-1]: each for each in map(json.loads, done.stdout.splitlines())
    }
    assert done.returncode == 0
    assert {
        name: {key: found[name][key] for key in facts} for name, facts in expected.items()
    } == expected
