from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from bot.games.wordle.puzzles import date_of
from bot.results.placement import KnownScores, Recaps, place_recaps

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
    return puzzles, Recaps(np.array(sent, int), np.zeros_like(puzzles), np.array(streaks), recap, player, scores)


def known(puzzles, recaps, rows):
    return KnownScores(recaps.player[rows], puzzles[recaps.recap[rows]], recaps.score[rows])


@pytest.mark.parametrize("name", ZONES)
@pytest.mark.parametrize("evidence", ["zone", "pastes", "nothing"])
def test_recaps_land_on_their_puzzles_in_any_time_zone(name, evidence):
    zone = ZoneInfo(name)
    puzzles, recaps = season(np.random.default_rng(len(name)), zone)
    pasted = known(puzzles, recaps, slice(0, None if evidence == "pastes" else 0, 11))
    assert place_recaps(recaps, pasted, zone if evidence == "zone" else None).tolist() == puzzles.tolist()


@pytest.mark.parametrize("name", ZONES)
@pytest.mark.parametrize("hour", [0.1, 14, 21, 23.9])
def test_a_set_time_zone_holds_whatever_hours_the_group_keeps(name, hour):
    zone = ZoneInfo(name)
    puzzles, recaps = season(np.random.default_rng(0), zone, hour=hour)
    assert place_recaps(recaps, known(puzzles, recaps, slice(0)), zone).tolist() == puzzles.tolist()


def test_known_scores_overrule_a_wrong_time_zone():
    puzzles, recaps = season(np.random.default_rng(0), ZoneInfo("Pacific/Auckland"))
    placed = place_recaps(recaps, known(puzzles, recaps, slice(0, None, 4)), ZoneInfo("America/Los_Angeles"))
    assert placed.tolist() == puzzles.tolist()
