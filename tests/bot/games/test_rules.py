import pytest

from analytics.errors import InputError
from analytics.standings.rules import STANDARD, ByPlace, ByScore, Golf
from bot.core.claims import Claim
from bot.games.feats import feat_of
from bot.games.registry import GAMES
from bot.games.rules import read_rule, rule_text


@pytest.mark.parametrize(
    ("name", "points", "game", "rule"),
    [
        ("places", "", None, STANDARD),
        ("places", "6 5 4 3 2 1", "wordle", ByPlace((6, 5, 4, 3, 2, 1))),
        ("table", "6,5,4,3,2,1", "wordle", ByScore((6, 5, 4, 3, 2, 1, 0))),
        ("table", "10, 8, 6, 4, 2, 1, −1", "wordle", ByScore((10, 8, 6, 4, 2, 1, -1))),
        ("table", "10/6/2.5", "wordle", ByPlace((10, 6, 2.5))),
        ("table", "6,5,4,3,2,1", "queens", ByPlace((6, 5, 4, 3, 2, 1))),
        ("golf", "", "wordle", Golf(4, 3)),
        ("golf", "3", "wordle", Golf(3, 4)),
        ("golf", "", "waffle", Golf(2, 3)),
        ("golf", "1, 5", "strands", Golf(1, 5)),
    ],
)
def test_rules_are_read_and_can_be_put_in_words(name, points, game, rule):
    assert read_rule(name, points, GAMES.get(game)) == rule
    assert rule_text(rule, GAMES.get(game))


@pytest.mark.parametrize(
    ("name", "points", "game", "cause"),
    [
        ("table", "", "wordle", "needs `points`"),
        ("table", "1=10 2=6", "wordle", "numbers"),
        ("table", "nan", "wordle", "numbers"),
        ("table", "1 " * 31, "wordle", "at most 30"),
        ("table", "1, 2, 3", "wordle", "best first"),
        ("table", "3, -1", None, "negative"),
        ("golf", "", None, "one game"),
        ("golf", "", "queens", "strokes"),
        ("golf", "", "strands", "par and then"),
        ("golf", "9", "wordle", "Par must"),
        ("golf", "4, 0", "wordle", "more than 0"),
    ],
)
def test_a_bad_rule_names_its_cause(name, points, game, cause):
    with pytest.raises(InputError, match=cause):
        read_rule(name, points, GAMES.get(game))


@pytest.mark.parametrize(
    ("game", "score", "feat"),
    [
        ("wordle", 1, "⛳"),
        ("globle", 1, "⛳"),
        ("timeguessr", 50_000, "💯"),
        ("quordle", 10, "💯"),
        ("wordle", 2, None),
        ("wordle", None, None),
        ("worldle", 1, None),
        ("connections", 0, None),
        ("crossword", 0, None),
        ("queens", 1, None),
    ],
)
def test_only_a_rare_result_is_a_feat_and_never_an_archive_play(game, score, feat):
    assert feat_of(Claim(game, None, 1, score)) == feat
    assert feat_of(Claim(game, None, 1, score, archive=True)) is None
