import json

import pytest

from bot.core.players import Player
from bot.games.wordle.puzzles import date_of
from bot.replies.questions import Stats
from bot.replies.stats import stats
from tests.groups import AWKWARD, TODAY, group_of, simulated_group

ADA = Player.named("Ada")
GROUPS = {
    "one game": group_of([(ADA, TODAY, 7)]),
    "two days": group_of([(ADA, TODAY, 3), (ADA, TODAY + 1, 1)]),
    "long ago": group_of([(ADA, 0, 3), (ADA, 900, 4)]),
    "long": simulated_group(2, 1800, solvers=2),
    "ten years": group_of([(ADA, puzzle, 3 + puzzle % 2) for puzzle in range(3650)]),
    "crowd": simulated_group(300, 10),
    "ties": group_of([(player, TODAY - back, 4, 1) for player in (ADA, "Ben") for back in range(1500)]),
    "undated crossword": group_of(solves=[(ADA, "Times", 7, None, 40)]),
    **{player.username: simulated_group([player], 12, solvers=1) for player in AWKWARD},
}


@pytest.mark.parametrize("name", GROUPS)
def test_every_card_draws_within_discords_limits(name, drawn_text):
    reply = stats(GROUPS[name], Stats(GROUPS[name].players[0]))
    assert reply.picture.startswith(b"\x89PNG")
    assert len(reply.text) < 2000
    assert len(reply.alt) < 1024
    assert not any("100%" in text for text in (reply.text, *drawn_text))
    assert "@everyone" not in reply.text
    json.dumps(reply.figures, allow_nan=False)


def test_the_figures_are_the_players_own():
    own = [(1, 3, 1), (2, 4, 0), (3, 7, -1), (4, 2, 0), (5, 4, 0), (6, 4, -1)]
    games = [(ADA, TODAY - back, score, hard) for back, score, hard in own]
    games += [(ADA, TODAY - 7, 4, -1, None, True), ("Ben", TODAY - 1, 5), ("Ben", TODAY - 2, 2), ("Ben", TODAY - 7, 6)]
    solves = [(ADA, "Times", 1, None, 0), (ADA, "Times", 2, None, 3), (ADA, "Mini", 3, None, 0, 0, True)]
    reply = stats(group_of(games, solves, answers={TODAY: "crane"}), Stats(ADA))
    expected = {
        "games": 7,
        "mean": 4,
        "distribution": [0, 1, 1, 4, 0, 0, 1],
        "win_rate": 6 / 7,
        "days_won": 1,
        "hard_mode": 0.25,
        "current_streak": 2,
        "best_streak": 3,
        "crosswords": {"puzzles": 2, "clean": 1, "mean_unsolved": 1.5, "completions": 1},
    }
    assert {key: reply.figures[key] for key in expected} == expected
    assert "Streak: 2 now, 3 at best" in reply.text


def test_a_crossword_solver_gets_a_card(drawn_text):
    solves = [(ADA, "Times", number, date_of(TODAY - number), number % 3) for number in range(1, 10)]
    reply = stats(group_of([("Ben", TODAY, 3)], solves), Stats(ADA))
    assert "9 logged, 3 clean, 1.0 unsolved on average" in reply.text
    assert "Ada finished 3 of 9 crosswords" in drawn_text


def test_completion_shares_alone_and_no_results_get_words():
    group = group_of(solves=[(ADA, "Mini", 0, date_of(TODAY), 0, 0, True)])
    assert "1 completion shared" in stats(group, Stats(ADA)).text
    assert "No results for Cy yet" in stats(group, Stats(Player.named("Cy"))).text
