import json

import pytest

from bot.app import answers
from bot.figures.world import world_day, world_of, world_standing
from bot.games.registry import WORDLE
from bot.reading.published import read_summary
from tests.groups import TODAY, group_of
from tests.live import query
from tests.loopback.answers import summary

COUNTS = [0, 50, 200, 400, 250, 60, 40]
SHARES = [count / 1000 for count in COUNTS]


def test_a_summary_gives_all_players_and_never_the_readers():
    assert read_summary(json.dumps(summary(COUNTS))) == pytest.approx(SHARES)
    assert read_summary(json.dumps(summary())) is None
    mixed = read_summary(json.dumps(summary([0, 0, 0, 10, 0, 0, 0], hard=[0, 0, 10, 0, 0, 0, 0])))
    assert mixed[2:4] == pytest.approx([0.11, 0.89])


@pytest.mark.parametrize("counts", [COUNTS[1:], [0] * 7, [-1, *COUNTS[1:]], [float("nan")] * 7, [True] * 7])
def test_counts_that_cannot_be_trusted_are_refused(counts):
    with pytest.raises(ValueError, match="not"):
        read_summary(json.dumps(summary(counts)))


async def test_the_world_is_fetched_once_and_only_after_a_puzzle_has_ended(live, discord, database, monkeypatch):
    monkeypatch.setattr(answers, "PACE", 0)
    discord.answers.words |= dict.fromkeys(range(TODAY - 2, TODAY + 2), "crane")
    discord.answers.summaries |= {TODAY: summary(COUNTS), TODAY - 1: summary(COUNTS), TODAY - 2: summary()}
    for _ in range(2):
        await live.bot.answers.fill()
        await live.bot.answers.ensure(TODAY)
        await live.bot.answers.load()
    assert discord.answers.world_asked == [WORDLE.calendar.day_of(TODAY - back) for back in (1, 2)]
    assert query(database, "SELECT puzzle, round(in_4, 9) FROM world") == [(TODAY - 2, None), (TODAY - 1, 0.4)]


@pytest.mark.parametrize("mode", ["up", "down", "slow", "nonsense"])
async def test_a_failure_costs_only_the_figures_and_logs_no_word(live, discord, database, caplog, monkeypatch, mode):
    discord.answers.words[TODAY - 1] = "zesty"
    await answers.answers.save(live.bot.database, discord.answers.words)
    await live.bot.answers.load()
    monkeypatch.setattr(answers, "TIMEOUT", 0.3)
    discord.answers.mode, discord.answers.nonsense = mode, '{"guesses": ["zesty"]}'
    assert await live.bot.answers.ensure(TODAY - 1) and await live.bot.answers.ensure(TODAY - 1)
    assert len(discord.answers.world_asked) == 1 and not query(database, "SELECT * FROM world")
    assert "world's results" in caplog.text and "zesty" not in caplog.text


def measured(games, answers, *puzzles):
    rows = "".join(f"INSERT INTO world VALUES {(puzzle, *SHARES)};" for puzzle in puzzles)
    return group_of(games, answers=answers, sql=f"{rows} INSERT INTO world (puzzle) VALUES (1501);")


def test_a_day_is_set_against_real_figures_or_else_the_forecast():
    games = [(name, puzzle, score) for puzzle in (1500, 1501, 1502) for name, score in (("Ada", 3), ("Ben", 7))]
    group = measured(games, {1500: "crane", 1501: "mummy"}, 1500)
    real, forecast = world_day(group, 1500), world_day(group, 1501)
    assert (
        real.real and (real.mean, real.our_mean, real.best_beat) == pytest.approx((4.19, 5, 0.75)) and real.best == (0,)
    )
    assert not forecast.real and forecast.mean > 4.7 and world_day(group, 1502) is None
    world = world_of(group, [1502, 1501, 1500, 1500])
    assert world.puzzles.tolist() == [1500, 1501] and world.real.tolist() == [True, False]
    assert world.means == pytest.approx([real.mean, forecast.mean])


def test_a_standing_counts_ties_as_half_and_leaves_out_live_puzzles():
    words = dict.fromkeys([1499, 1500, TODAY], "crane")
    group = measured([("Ada", 1499, 3), ("Ada", 1500, 4), ("Ada", TODAY, 1)], words, *words)
    standing = world_standing(group, 0)
    assert (standing.games, standing.real_games, standing.beat) == (2, 2, pytest.approx((0.85 + 0.55) / 2))
    assert not world_day(group, TODAY).real
