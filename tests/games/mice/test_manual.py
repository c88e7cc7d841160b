"""The examples in the manual work as it says."""

from tests.manual import examples
from tuxarena.checks.mice import check
from tuxarena.formats.levels import locate
from tuxarena.lockstep import play

BOT, TRAINING = examples("mice.md", "python")
(MAP,) = examples("mice-maps.md", "xml")


def test_the_map_is_sound_and_two_of_the_bot_get_home_on_it(tmp_path):
    map, bot = tmp_path / "mine.xml", tmp_path / "helper.py"
    map.write_text(MAP)
    bot.write_text(BOT)
    assert not check(locate(str(map))).problems
    report = play([str(bot)] * 2, map=map)
    assert [each.score for each in report.scores] == [16, 1]


def test_the_training_loop_is_rewarded_for_the_cheese_and_the_hole(capsys):
    exec(TRAINING, {})
    assert float(capsys.readouterr().out) == 11
