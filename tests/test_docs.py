"""The pages' links lead somewhere, and their commands work."""

import re
import shlex
from itertools import takewhile
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from PIL import Image
from typer.main import get_command
from typer.testing import CliRunner

from tests import command_reference
from tests.running import ROOT, tuxarena_here
from tuxarena.app.settings import UserSettings
from tuxarena.cli.main import make_app
from tuxarena.formats import read_level
from tuxarena.host.config.file import read_config
from tuxarena.host.limits import Timings
from tuxarena.host.rooms.specs import make_specs

PAGES = ["README.md", "CONTRIBUTING.md"]
PAGES += sorted(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))
PROGRESS = re.compile(r"^(Playing|The standings|The report|  python -m http).*\n", re.MULTILINE)
ENDING_COMMANDS = ("new", "check", "convert", "render", "match", "tournament")
SHORT_MATCH = ["--ticks", "30"]


def tokens_of(page):
    return MarkdownIt().enable("table").parse((ROOT / page).read_text(encoding="utf-8"))


def blocks_of(page, language):
    fences = (token for token in tokens_of(page) if token.type == "fence")
    return [fence.content for fence in fences if fence.info == language]


def links_of(page):
    spans = (span for token in tokens_of(page) for span in token.children or ())
    return [link for span in spans if (link := span.attrGet("href") or span.attrGet("src"))]


def anchors_of(page):
    tokens = tokens_of(page)
    headings = (tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", each.content.lower()).replace(" ", "-") for each in headings}


def files_of(page):
    """The blocks that the paragraph before gives a file name, as in "Save this as `mine.xml`:"."""
    tokens = tokens_of(page)
    return {
        names[-1]: token.content
        for at, token in enumerate(tokens)
        if token.type == "fence"
        and token.info in ("python", "xml")
        and (names := re.findall(r"`([\w/-]+\.(?:py|xml|map))`", tokens[at - 2].content))
    }


def commands_of(page):
    """The arguments of each `tuxarena` command in the page's shell blocks."""
    lines = "".join(blocks_of(page, "sh")).replace("\\\n", " ").splitlines()
    split = (shlex.split(line, comments=True) for line in lines)
    return [
        list(takewhile(lambda word: word not in ("&", "|", ">"), words[1:]))
        for words in split
        if words[:1] == ["tuxarena"]
    ]


def ends_by_itself(command):
    return command[0] in ENDING_COMMANDS or "--verify" in command


def runnable_commands_of(page):
    return list(filter(ends_by_itself, commands_of(page)))


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    def is_broken(link):
        parts = urlsplit(link)
        if parts.scheme:
            return False
        target = (ROOT / page).parent / unquote(parts.path) if parts.path else ROOT / page
        return not target.exists() or (parts.fragment and parts.fragment not in anchors_of(target))

    assert list(filter(is_broken, links_of(page))) == []


def test_the_readme_links_to_every_page():
    linked = {urlsplit(link).path for link in links_of("README.md")}
    assert set(PAGES) - linked == {"README.md"}


def test_the_command_reference_is_up_to_date():
    """`python -m tests.command_reference` writes it again."""
    assert command_reference.PAGE.read_text(encoding="utf-8") == command_reference.reference()


def test_the_readmes_bot_is_the_example():
    example = (ROOT / "examples/chaser.py").read_text(encoding="utf-8")
    assert files_of("README.md")["chaser.py"] == example


@pytest.mark.parametrize("page", PAGES)
def test_no_command_hides_in_a_block_without_a_language(page):
    assert not re.findall(r"^tuxarena .*", "".join(blocks_of(page, "")), re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if commands_of(page)])
def test_every_command_parses(page):
    for name, *arguments in commands_of(page):
        command = get_command(make_app([name])).commands[name]
        assert command.make_context(name, arguments).args == []


@pytest.mark.parametrize("page", [page for page in PAGES if runnable_commands_of(page)])
@pytest.mark.slow
def test_the_commands_that_end_succeed_on_the_pages_own_files(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in files_of(page).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
    for command in runnable_commands_of(page):
        arguments = command + SHORT_MATCH if command[0] in ("match", "tournament") else command
        ran = CliRunner().invoke(make_app(arguments), arguments, catch_exceptions=False)
        # A tournament says there how far it has got, and where its files are.
        complaints = PROGRESS.sub("", ran.stderr) if command[0] == "tournament" else ran.stderr
        assert (command, ran.exit_code, complaints) == (command, 0, "")


def test_the_example_settings_load(tmp_path):
    (example,) = blocks_of("docs/playing.md", "toml")
    (tmp_path / "settings.toml").write_text(example, encoding="utf-8")
    settings = UserSettings(tmp_path / "settings.toml")
    assert (settings.name, settings.chosen.schemes) == ("Zoë", {"xtux": "classic"})


def test_the_example_configs_make_one_whose_rooms_can_open(tmp_path):
    pages = ("docs/server.md", "docs/deployment.md", "docs/hosting.md")
    text = "".join(block for page in pages for block in blocks_of(page, "toml"))
    (tmp_path / "server.toml").write_text(text, encoding="utf-8")
    specs = make_specs(read_config(tmp_path / "server.toml"), Timings())
    assert list(specs) == ["arena", "flags", "campaign"]


def test_the_monster_in_five_lines_can_be_placed(tmp_path):
    (lines,) = blocks_of("docs/xtux-maps.md", "ini")
    tuxarena_here("new", tmp_path)
    Image.new("RGBA", (64, 64), "brown").save(tmp_path / "images/rat.png")
    entities, map = tmp_path / "entities", tmp_path / "maps/my_level.map"
    entities.write_text(entities.read_text() + lines.removeprefix("extends bundled\n"))
    map.write_text(map.read_text().replace("\nENTITY\n", "\nENTITY\nRAT 320 128 0 0\n"))
    assert tuxarena_here("check", tmp_path, "--strict").returncode == 0
    assert "RAT" in {each.kind for each in read_level(map).content.placements}


def test_the_tactics_training_loop_plays_a_match_to_its_end():
    names = {}
    exec(blocks_of("docs/tactics.md", "python")[-1], names)
    assert (names["over"], names["reward"]) == (True, -1)
