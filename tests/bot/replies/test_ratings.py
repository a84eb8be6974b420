import json
from dataclasses import replace

import numpy as np
import pytest

from bot.replies.ratings import group_streaks, player_figures, rate
from tests.groups import NOW, TODAY, group_of, simulated_group


def test_a_known_word_changes_what_a_score_is_worth():
    hard, easy = (group_of([("Ada", TODAY, 4)], answers={TODAY: word}) for word in ("mummy", "train"))
    assert rate(hard, hard.games).skill[0] < rate(easy, easy.games).skill[0]


def test_streaks_wait_for_live_puzzles_and_ignore_the_archive():
    games = [("Ada", TODAY - back, 4) for back in (2, 3, 4)] + [("Ada", TODAY - 5, 4, 0, None, True)]
    group = group_of(games)
    assert group_streaks(replace(group, now=NOW.replace(hour=11))).current.tolist() == [3]
    assert (group_streaks(group).current.tolist(), group_streaks(group).best.tolist()) == ([0], [3])
    assert group_streaks(group, last=TODAY - 3).current.tolist() == [2]


def test_the_report_lists_everyone_and_pairs_the_twenty_most_active():
    group = simulated_group(23, 40)
    figures = json.loads(json.dumps(player_figures(group), allow_nan=False))
    players = {player["name"]: player for player in figures["players"]}
    assert (len(players), len(figures["pairs"])) == (23, 190)
    assert players[group.players[0].name]["mean"] == pytest.approx(group.games.score[group.games.player == 0].mean())
    paired = {pair[side] for pair in figures["pairs"] for side in "ab"}
    assert min(players[name]["games"] for name in paired) >= max(players[n]["games"] for n in set(players) - paired)
    for pair in figures["pairs"]:
        assert pair["gap"] == pytest.approx(players[pair["a"]]["skill"] - players[pair["b"]]["skill"], abs=1e-5)
        assert pair["low"] < pair["gap"] < pair["high"]
        assert abs(pair["gap"]) < 0.01 or np.sign(pair["gap"]) == np.sign(0.5 - pair["p_a_better"])


def test_a_report_without_games_is_empty():
    assert player_figures(group_of(solves=[("Ada", "Times", 1, None, 0)])) == {"players": [], "pairs": []}
