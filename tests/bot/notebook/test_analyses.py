import doctest
import io
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import analytics
from bot.cli.pages.report_figures import report_figures
from bot.core.players import Player
from bot.figures.luck import game_luck, result_of
from bot.replies.dispatch import answer
from bot.replies.questions.players import Compare
from bot.transfers.exporting import csv_lines
from tests.groups import TODAY, group_of, simulated_group

PLAYERS = [Player.user(2**62 + 1, "Ada"), Player.user(2**62 + 2, "=Ben"), Player.named("Chloé"), Player.named("Dev")]
GAMES = ("wordle", "nyt-mini", "connections", "catfishing")
RELEASED = """player,name,puzzle,date,score,hard,grid,word,archive,crossword,unsolved,clues,completion
5,Ada,1200,2024-10-01,2,1,..G../GGGGG,,0,,,,
6,Ben,1200,2024-10-01,X,,,,0,,,,
5,Ada,29412,2024-10-01,,,,,,Guardian,3,,0
"""


def exported(group):
    return pd.read_csv(io.StringIO("".join(csv_lines(group))))


@pytest.fixture(scope="module")
def group():
    return simulated_group(PLAYERS, 25, solvers=3, games=GAMES)


@pytest.fixture(scope="module")
def frame(group):
    return exported(group)


@pytest.fixture(scope="module")
def reported(group):
    return report_figures(group)


def test_the_examples_in_the_docs_run():
    page = Path(__file__).parents[3] / "docs" / "python.md"
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    outcome = doctest.testfile(str(page), module_relative=False, optionflags=flags, encoding="utf-8")
    assert outcome.attempted > 15 and not outcome.failed


@pytest.mark.parametrize("game", [*GAMES, "crossword"])
def test_an_export_gives_the_bots_own_numbers(group, frame, reported, game):
    expected = pd.DataFrame(reported["games"][game]["players"]).set_index("name").rename_axis("player")
    skill, league = analytics.skill(frame, game), analytics.league_table(frame, game)
    assert_frame_equal(skill.table.drop(columns="average"), expected[["games", "skill", "low", "high"]], rtol=1e-4)
    assert league.table["points"].to_dict() == expected["points"].to_dict()

    duel, reply = analytics.head_to_head(frame, "ada", 2**62 + 2, game), answer(group, Compare(*PLAYERS[:2], game))
    for name in ("p_a_better", "gap", "low", "high"):
        assert getattr(duel, name) == pytest.approx(reply.figures[name], abs=1e-3)
    assert duel.table.loc["Ada", ["won", "drawn", "lost"]].to_dict() == reply.figures["record"]
    for one in (skill, league, duel):
        assert one._repr_png_().startswith(b"\x89PNG") and len(repr(one)) < 100 and not one.notes


def test_the_overall_table_and_the_failure_fits_are_the_reports(frame, reported):
    points = analytics.league_table(frame, "overall").table["points"]
    assert [{"name": name, "points": total} for name, total in points.items()] == reported["overall"]
    fits = analytics.failure_fits(frame).table
    assert fits["p"].to_dict() == pytest.approx({one["name"]: one["p"] for one in reported["crosswords"]})


def test_luck_is_that_of_the_command():
    games = [("Ada", TODAY - 9, 3, 0, ".YY.Y/.GGGG/GGGGG", False, "crate maker baker"), ("Ben", TODAY - 9, 4)]
    group = group_of(games, answers={TODAY - 9: "baker"})
    found, ada = analytics.luck(exported(group)), Player.named("Ada")
    expected = game_luck(group, group.find(ada), result_of(group, ada, TODAY - 9)).split
    assert found.table.loc[("Ada", TODAY - 9), "luck"] == pytest.approx(expected.luck, abs=0.05)
    assert found.picture and "Left out 1 Wordle" in found.notes[0] and "notes" in repr(found)


@pytest.mark.parametrize("analyse", [analytics.skill, analytics.league_table, analytics.failure_fits])
def test_neither_the_order_nor_the_types_of_a_frame_matter(frame, analyse):
    before, expected = frame.copy(), analyse(frame).table
    dated = frame.assign(date=pd.to_datetime(frame["date"]), game=frame["game"].astype("category"))
    for other in (frame[::-1], dated.sample(frac=1, random_state=1).set_index("date")):
        assert_frame_equal(analyse(other).table, expected, check_exact=True)
    assert_frame_equal(frame, before)


def test_a_streak_is_whole_on_newest_first_rows():
    frame = pd.DataFrame({"player": "Ada", "puzzle": range(400, 300, -1), "score": 4})
    assert analytics.league_table(frame).table.loc["Ada", ["streak", "best_streak"]].tolist() == [100, 100]


def test_times_may_be_timedeltas():
    frame = pd.DataFrame({"player": ["Ada", "Ben"], "date": "2026-03-02", "score": pd.to_timedelta([41, 67], unit="s")})
    assert analytics.skill(frame, "nyt-mini").table["average"].to_dict() == {"Ada": 41, "Ben": 67}


def test_an_export_of_the_first_release_loads():
    frame = pd.read_csv(io.StringIO(RELEASED))
    assert analytics.skill(frame).table["average"].to_dict() == {"Ada": 2, "Ben": 7}
    assert analytics.skill(frame, "crossword").table["average"].to_dict() == {"Ada": 3}


SMALL = pd.DataFrame({"player": ["Ben", "Ada"], "puzzle": 1200, "score": [3, 4]}, index=[70, 80])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: analytics.skill("results.csv"), "DataFrame, not str"),
        (lambda: analytics.skill(SMALL[:0]), "no results"),
        (lambda: analytics.skill(SMALL.assign(score=[9, 4])), "^Row 70: "),
        (lambda: analytics.skill(SMALL.assign(player="Ada")), "Row 80: row 70 gives"),
        (lambda: analytics.skill(SMALL.drop(columns="score")), "score"),
        (lambda: analytics.skill(SMALL, "chess"), "chess|game"),
        (lambda: analytics.skill(SMALL.assign(game="wordle"), "queens"), "no Queens scores. It has Wordle"),
        (lambda: analytics.head_to_head(SMALL, "Ada", "Cy"), "'Cy' has no Wordle scores.*Ada and Ben"),
        (lambda: analytics.head_to_head(SMALL, "Ada", "ADA"), "two different"),
        (lambda: analytics.failure_fits(SMALL), "no Crossword scores"),
        (lambda: analytics.luck(SMALL), "`word`"),
    ],
)
def test_what_cannot_be_analysed_names_the_cause(call, cause):
    with pytest.raises(analytics.InputError, match=cause):
        call()
