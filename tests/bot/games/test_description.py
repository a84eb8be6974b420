from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from analytics.errors import InputError
from bot.games.registry import GAMES, game_named

TODAY = date(2026, 4, 16)


@pytest.mark.parametrize(
    ("key", "text", "score"),
    [
        ("wordle", "4/6*", 4), ("wordle", " x/6", None), ("wordle", "7", None), ("wordle", "4.0", 4),
        ("bandle", "3/5", 3), ("waffle", "0/5", 0), ("connections", "4", None), ("catfishing", "8,5", 8.5),
        ("queens", "1:07", 67), ("queens", "67", 67), ("queens", "1m 7s", 67), ("nyt-crossword", "1:04:18", 3858),
        ("timeguessr", "36,204", 36204), ("timeguessr", "36.204/50.000", 36204), ("travle", "+2", 2),
    ],
)  # fmt: skip
def test_typed_scores(key, text, score):
    assert GAMES[key].read_score(text) == score


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("wordle", "0"), ("wordle", "7/6"), ("wordle", "3.5"), ("wordle", "1:07"), ("wordle", ""), ("wordle", "4/60"),
        ("queens", "X"), ("queens", "1:75"), ("queens", "0"), ("queens", "9999999"), ("queens", "nan"),
        ("waffle", "6"), ("quordle", "9"), ("catfishing", "8.25"), ("strands", "-1"),
    ],
)  # fmt: skip
def test_a_score_that_the_game_cannot_have_is_refused(key, text):
    with pytest.raises(InputError, match=GAMES[key].name):
        GAMES[key].read_score(text)


def test_typed_puzzles():
    for text in ("1,040", "#1040", "today", "2026-04-16", "16 April"):
        assert GAMES["connections"].read_puzzle(text, TODAY) == TODAY
    for key, text, cause in [("connections", "0", "began"), ("globle", "12", "a date"), ("zip", "2020-01-01", "began")]:
        with pytest.raises(InputError, match=cause):
            GAMES[key].read_puzzle(text, TODAY)


def test_a_sheets_grid_is_checked():
    assert GAMES["wordle"].read_grid("⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩", 2) == ".Y.../GGGGG"
    for key, text, score in [("wordle", "GGGGG", 2), ("wordle", "GGGG", 1), ("framed", "RQ....", 2), ("zip", "G", 9)]:
        with pytest.raises(InputError):
            GAMES[key].read_grid(text, score)


@pytest.mark.parametrize(
    ("key", "moment", "day"),
    [
        ("queens", "2026-07-01 06:59", "2026-06-30"), ("queens", "2026-07-01 07:00", "2026-07-01"),
        ("queens", "2026-12-01 07:59", "2026-11-30"), ("timeguessr", "2026-07-01 06:59", "2026-06-30"),
        ("nyt-mini", "2026-07-02 01:59", "2026-07-01"), ("nyt-mini", "2026-07-02 02:00", "2026-07-02"),
        ("nyt-mini", "2026-07-04 21:59", "2026-07-04"), ("nyt-mini", "2026-07-04 22:00", "2026-07-05"),
        ("waffle", "2026-07-01 23:59", "2026-07-01"), ("connections", "2026-07-01 15:00", "2026-07-02"),
    ],
)  # fmt: skip
def test_each_games_day_turns_at_its_own_hour(key, moment, day):
    moment = datetime.fromisoformat(moment).replace(tzinfo=UTC)
    assert GAMES[key].calendar.day_at(moment, ZoneInfo("Asia/Tokyo")) == date.fromisoformat(day)


def test_every_day_has_its_own_number():
    for calendar in (game.calendar for game in GAMES.values() if game.calendar.numbered):
        days = [calendar.first_day + timedelta(days=later) for later in range(600)]
        assert [calendar.day_of(calendar.number_on(day)) for day in days] == days


def test_games_by_name():
    names = ("Mini Sudoku", "PIPS hard", "the Mini", "NYT", "NYT Mini Crossword", "Crossword")
    keys = ["mini-sudoku", "pips-hard", "nyt-mini", "nyt-crossword", "nyt-mini", "crossword"]
    assert [game_named(name).key for name in names] == keys
    with pytest.raises(InputError):
        game_named("")


def test_a_score_from_an_array_is_written_like_any_other():
    for game in GAMES.values():
        assert [game.write(score) for score in np.array([1.0, 2.0])] == [game.write(1), game.write(2)]
