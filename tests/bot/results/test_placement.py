from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from bot.games.wordle.puzzles import date_of
from bot.results.placement import Recaps, Scores, count_streaks, guess

ZONES = ["America/Los_Angeles", "America/New_York", "Europe/London", "Asia/Kolkata", "Asia/Tokyo", "Pacific/Auckland"]
PLAYERS = 4


def season(rng, zone, days=120, hour=None):
    """Recaps at the hours that people play, with skipped days that restart the streak."""
    puzzles = 1500 + np.flatnonzero(rng.random(days) < 0.93)
    hours = np.where(rng.random(len(puzzles)) < 0.3, rng.uniform(0, 1, len(puzzles)), rng.uniform(5, 12, len(puzzles)))
    hours = hours if hour is None else np.full(len(puzzles), hour, float)
    midnights = (datetime.combine(date_of(int(puzzle) + 1), time(), zone) for puzzle in puzzles)
    sent = [
        (day.astimezone(UTC) + timedelta(hours=hour)).timestamp() for day, hour in zip(midnights, hours, strict=True)
    ]
    streaks = [1]
    for step in np.diff(puzzles):
        streaks.append(streaks[-1] + 1 if step == 1 else 1)
    recap, player = np.divmod(np.arange(len(puzzles) * PLAYERS), PLAYERS)
    scores = rng.integers(2, 7, len(recap))
    recaps = Recaps(np.array(sent, int), np.zeros_like(puzzles), np.array(streaks), np.full_like(puzzles, -1))
    return puzzles, recaps, Scores(recap, player, scores)


def known(puzzles, listed, rows):
    return Scores(puzzles[listed.row[rows]], listed.player[rows], listed.score[rows])


@pytest.mark.parametrize("name", ZONES)
@pytest.mark.parametrize("evidence", ["zone", "pastes", "nothing"])
def test_recaps_land_on_their_puzzles_in_any_time_zone(name, evidence):
    zone = ZoneInfo(name)
    puzzles, recaps, listed = season(np.random.default_rng(len(name)), zone)
    pasted = known(puzzles, listed, slice(0, None if evidence == "pastes" else 0, 11))
    assert guess(recaps, listed, pasted, zone if evidence == "zone" else None)[0].tolist() == puzzles.tolist()


@pytest.mark.parametrize("name", ZONES)
@pytest.mark.parametrize("hour", [0.1, 14, 21, 23.9])
def test_a_set_time_zone_holds_whatever_hours_the_group_keeps(name, hour):
    zone = ZoneInfo(name)
    puzzles, recaps, listed = season(np.random.default_rng(0), zone, hour=hour)
    assert guess(recaps, listed, known(puzzles, listed, slice(0)), zone)[0].tolist() == puzzles.tolist()


def test_known_scores_overrule_a_wrong_time_zone():
    puzzles, recaps, listed = season(np.random.default_rng(0), ZoneInfo("Pacific/Auckland"))
    placed, _ = guess(recaps, listed, known(puzzles, listed, slice(0, None, 4)), ZoneInfo("America/Los_Angeles"))
    assert placed.tolist() == puzzles.tolist()


@pytest.mark.parametrize("name", ZONES)
@pytest.mark.parametrize("hour", [None, 0.1, 8, 21, 23.9])
def test_a_few_pictures_place_every_recap_with_no_time_zone(name, hour):
    rng = np.random.default_rng(1)
    puzzles, recaps, listed = season(rng, ZoneInfo(name), hour=hour)
    recaps = replace(recaps, number=np.where(rng.random(len(puzzles)) < 0.1, puzzles, -1))
    streak = np.cumsum(recaps.streak == 1)
    pictured = np.isin(streak, streak[recaps.number >= 0])
    assert count_streaks(recaps).tolist() == np.where(pictured, puzzles, -1).tolist()
    placed, guessed = guess(recaps, listed, known(puzzles, listed, slice(0)), None)
    assert placed.tolist() == puzzles.tolist()
    assert guessed.any()
    assert not guessed[pictured].any()


def test_a_streak_is_not_counted_across_a_break_or_into_another_channel():
    noon = datetime.combine(date_of(1501), time(12), UTC).timestamp()
    sent = (noon + 86400 * np.array([0, 3, 4, 5])).astype(int)
    recaps = Recaps(sent, np.array([1, 1, 1, 2]), np.array([1, 2, 3, 4]), np.array([1500, -1, 1504, -1]))
    assert count_streaks(recaps).tolist() == [1500, 1503, 1504, -1]


def test_only_days_that_rest_on_the_hour_alone_are_flagged():
    zone = ZoneInfo("America/Los_Angeles")
    puzzles, recaps, listed = season(np.random.default_rng(0), zone, hour=21)
    nothing, everything = known(puzzles, listed, slice(0)), known(puzzles, listed, slice(None))
    assert guess(recaps, listed, nothing, None)[1].all()
    assert not guess(recaps, listed, nothing, zone)[1].any()
    placed, guessed = guess(recaps, listed, everything, None)
    assert placed.tolist() == puzzles.tolist()
    assert guessed.mean() < 0.05
