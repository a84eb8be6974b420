import json

import numpy as np
import pytest

from bot.core.periods import window
from bot.core.players import Player
from bot.replies.leaderboard import leaderboard, wordle_board
from bot.replies.questions import Leaderboard
from tests.groups import AWKWARD, TODAY, group_of, simulated_group

RANKINGS = ["skill", "average", "wins", "streak"]
LAST_WEEK = window("last-week", TODAY)
GROUPS = {
    "one game": group_of([("Ada", TODAY, 7)]),
    "long": simulated_group(2, 1500),
    "awkward": simulated_group(AWKWARD, 20),
    "crowd": simulated_group(300, 16),
    "ties": group_of([(f"{'W' * 28} {number}", TODAY - back, 4) for number in range(300) for back in range(9)]),
}


def rows(reply):
    return {row["name"]: row for row in reply.figures["rows"]}


@pytest.mark.parametrize("by", RANKINGS)
@pytest.mark.parametrize("name", GROUPS)
def test_every_board_draws_within_discords_limits(name, by):
    group = GROUPS[name]
    reply = leaderboard(group, Leaderboard(by=by, caller=group.players[-1]))
    assert reply.picture.startswith(b"\x89PNG")
    assert len(reply.text) < 2000
    assert len(reply.alt) < 1024
    assert "@everyone" not in reply.text
    assert group.players[-1].name in rows(reply)
    json.dumps(reply.figures, allow_nan=False)


@pytest.mark.parametrize("by", RANKINGS)
def test_all_tied_winners_are_named(by):
    games = [
        (name, puzzle, 7 if name == "Cy" and puzzle % 2 else 3 + (name == "Cy") + puzzle % 2)
        for name in ("Ada", "Ben", "Cy")
        for puzzle in range(LAST_WEEK.first, LAST_WEEK.last + 1)
    ]
    reply = leaderboard(group_of(games), Leaderboard(period="last-week", by=by))
    assert "Ada and Ben tied for first last week" in reply.text
    assert [row["rank"] for row in reply.figures["rows"]] == [1, 1, 3]


@pytest.mark.parametrize("by", RANKINGS)
def test_one_lucky_game_wins_nothing(by):
    games = [(name, TODAY - back, 4 + back % 2) for name in ("Ada", "Ben") for back in range(5)]
    reply = leaderboard(group_of([*games, ("Lucky", TODAY, 1)]), Leaderboard(by=by))
    assert reply.figures["champions"] == ["Ada", "Ben"]


@pytest.mark.parametrize("by", RANKINGS)
def test_skipping_hard_days_wins_nothing(by):
    rng, games = np.random.default_rng(0), []
    for back, difficulty in enumerate(rng.normal(0, 0.7, 400)):
        scores = np.clip(np.rint(rng.normal(difficulty + np.array([3.8, 4.2, 4.0]), 0.8)), 1, 7)
        players = ["Ada", "Ben", "Skip"] if difficulty < 0 else ["Ada", "Ben"]
        games += [(name, TODAY - back, score) for name, score in zip(players, scores, strict=False)]
    group = group_of(games)
    plain = np.bincount(group.games.player, group.games.score) / np.bincount(group.games.player)
    assert group.players[plain.argmin()].name == "Skip"
    assert leaderboard(group, Leaderboard(by=by)).figures["champions"] == ["Ada"]


def test_the_average_is_the_plain_one_when_nobody_misses_a_day():
    games = [("Ada", TODAY, 3), ("Ada", TODAY - 1, 7), ("Ben", TODAY, 4), ("Ben", TODAY - 1, 5)]
    reply = leaderboard(group_of(games), Leaderboard(by="average"))
    assert [row["value"] for row in reply.figures["rows"]] == pytest.approx([4.5, 5])
    assert "too close to call" in reply.text
    assert "It takes 2 games" in reply.text


def test_movement_is_against_the_period_before():
    games = [
        (name, puzzle, 3 if (name == "Ada") == (puzzle > LAST_WEEK.last) else 5)
        for name in ("Ada", "Ben")
        for puzzle in range(LAST_WEEK.first, TODAY + 1)
    ]
    group = group_of([*games, ("Cy", TODAY, 4)])
    reply = leaderboard(group, Leaderboard(period="week", caller=Player.named("Ada")))
    assert {name: row["climb"] for name, row in rows(reply).items()} == {"Ada": 1, "Ben": -1, "Cy": None}
    assert "Ada is #1 of 2, up 1" in reply.text
    assert wordle_board(group, LAST_WEEK).standings.champions == [group.find(Player.named("Ben"))]


def test_a_long_lead_is_called_clear():
    games = [(name, TODAY - back, low + back % 3) for name, low in (("Ada", 2), ("Ben", 3)) for back in range(80)]
    assert "The lead is clear" in leaderboard(group_of(games), Leaderboard()).text


def test_pages_hold_everyone_once_and_are_clamped():
    group = simulated_group(23, 20)
    replies = [leaderboard(group, Leaderboard(page=page)) for page in (-4, 1, 99)]
    assert [(reply.page, reply.pages) for reply in replies] == [(0, 3), (1, 3), (2, 3)]
    assert sorted(name for reply in replies for name in rows(reply)) == sorted(one.name for one in group.players)


@pytest.mark.parametrize("by", RANKINGS)
def test_archive_games_stay_off(by):
    reply = leaderboard(group_of([("Ada", TODAY, 2, 0, None, True)]), Leaderboard(by=by))
    assert reply.picture is None
    assert "Paste" in reply.text
