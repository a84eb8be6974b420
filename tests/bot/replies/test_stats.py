import json

import pytest

from bot.core.players import Player
from bot.games.registry import GAMES
from bot.games.wordle.puzzles import date_of
from bot.replies.dispatch import answer
from bot.replies.questions.players import Compare, Predict, Stats
from tests.bot.replies.crossword_logs import KINDS, assert_sendable, days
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
    reply = answer(GROUPS[name], Stats(GROUPS[name].players[0]))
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
    reply = answer(group_of(games, solves, answers={TODAY: "crane"}), Stats(ADA))
    expected = {
        "games": 7,
        "mean": 4,
        "distribution": [0, 1, 1, 4, 0, 0, 1],
        "win_rate": 6 / 7,
        "days_won": 1,
        "hard_mode": 0.25,
        "current_streak": 2,
        "best_streak": 3,
    }
    assert {key: reply.figures[key] for key in expected} == expected
    assert reply.figures["all_games"]["crossword"] == {"games": 2, "average": 1.5, "best": 0, "successes": 1}
    assert "Streak: 2 now, 3 at best" in reply.text


def test_a_crossword_solver_gets_a_card(drawn_text):
    solves = [(ADA, "Times", number, date_of(TODAY - number), number % 3) for number in range(1, 10)]
    reply = answer(group_of([("Ben", TODAY, 3)], solves), Stats(ADA))
    assert "9 played, average 1.00 clues unsolved" in reply.details
    assert {"Ada finished 3 of 9 crosswords", "Level over time"} <= set(drawn_text)


def test_completion_shares_alone_and_no_results_get_words():
    group = group_of(solves=[(ADA, "Mini", 0, date_of(TODAY), 0, 0, True)])
    assert "1 completion shared" in answer(group, Stats(ADA)).text
    assert "No results for Cy yet" in answer(group_of(), Stats(Player.named("Cy"))).text
    assert "/crossword log" in answer(group, Stats(Player.named("Cy"))).text


@pytest.mark.parametrize("length", [1, 2, 7, 200])
def test_every_kind_of_score_has_a_card(length, drawn_text):
    group = simulated_group(3, length, turnout=1, games=KINDS, solvers=3)
    for key in [*KINDS, "crossword"]:
        drawn_text.clear()
        reply = answer(group, Stats(group.players[0], key))
        assert_sendable(reply, drawn_text)
        assert reply.figures["games"] == sum(reply.figures["distribution"]) == length
        assert ("Level over time" in drawn_text) == ("Estimated" in reply.text) == (length > 7)


def test_a_first_game_is_its_score_and_no_estimate(drawn_text):
    reply = answer(group_of([(ADA, TODAY, 3, 0, "..Y../GG.../GGGGG"), ("Ben", TODAY, 5)]), Stats(ADA))
    assert reply.text == "**Ada's first Wordle: 3/6**.\nThat came 1st of 2."
    assert f"{reply.figures['skill']:.2f}" not in " ".join([reply.alt, *drawn_text])


@pytest.mark.parametrize("keys", [KINDS[:3], [key for key in GAMES if key != "crossword"]])
def test_each_of_a_members_games_has_a_line(keys, drawn_text):
    group = simulated_group(AWKWARD[3:5], 9, turnout=1, games=keys)
    reply = answer(group, Stats(AWKWARD[3]))
    assert_sendable(reply, drawn_text)
    assert len(group.games) >= min(len(keys), 30)
    for game in (game for game in group.games if not game.has_series):
        assert f"**{game.name}**: " in reply.details
        assert game.name in " ".join(drawn_text)


def test_someone_who_does_not_play_the_usual_game_gets_their_own():
    group = group_of([("Ben", TODAY, 3)], others=days(ADA, "queens", [40, 9000, 50]) + days(ADA, "zip", [9]))
    assert answer(group, Stats(ADA)).text.startswith("**Ada's usual Queens time is 0:50** over 3 games.")
    assert "No Wordle results for Ada" in answer(group, Stats(ADA, "wordle")).text


def test_a_server_without_wordle_is_never_told_of_it():
    for group in (group_of(others=days(ADA, "queens", [40])), group_of(solves=[(ADA, "Times", 1, None, 0)])):
        for player in (ADA, Player.named("Cy")):
            reply = answer(group, Stats(player))
            assert "Wordle" not in f"{reply.text} {reply.details} {reply.alt}"


def test_an_estimate_has_one_value_across_commands():
    group = simulated_group(4, 60, answers={TODAY: "crane"})
    one, other = group.players[:2]
    own, theirs = (answer(group, Stats(player)).figures["skill"] for player in (one, other))
    compared = answer(group, Compare(one, other))
    assert compared.figures["gap"] == pytest.approx(own - theirs) and f"{own:.2f} (" in compared.details
    assert answer(group, Predict(TODAY, one)).figures["server"] == answer(group, Predict(TODAY)).figures["server"]


def test_a_card_gives_the_standing_in_the_world_from_ended_puzzles():
    games = [(ADA, TODAY - back, 2) for back in range(5)]
    assert "of the world" not in answer(group_of(games, answers={TODAY: "crane"}), Stats(ADA)).text
    assert (
        "Beats 99% of the world, by forecast" in answer(group_of(games, answers={TODAY - 2: "mummy"}), Stats(ADA)).text
    )


@pytest.mark.parametrize(("grid", "score", "verb"), [("...../GGGGG", 2, "saved"), (".GGGG/" * 5 + "GGGGG", 6, "cost")])
def test_a_card_gives_a_months_luck(grid, score, verb, drawn_text):
    games = [(ADA, TODAY - back, score, 1, grid) for back in range(1, 9)]
    reply = answer(group_of(games, answers={TODAY - back: "mound" for back in range(9)}), Stats(ADA))
    line = f"Past month: luck {verb} {abs(reply.figures['luck']['per_game']):.1f} guesses a game."
    assert line in reply.text and line in drawn_text and reply.figures["luck"]["games"] == 8


def test_a_card_does_not_lead_with_a_zero(drawn_text):
    solves = [("Ada", "Guardian", 100 + n, date_of(TODAY - n), 3) for n in range(4)]
    assert "Ada averages 3.00 clues unsolved over 4" in answer(group_of(solves=solves), Stats(Player.named("Ada"))).text
    lapsed = group_of([("Ada", TODAY - n, 4) for n in (5, 6, 7)])
    assert "Longest streak: 3 days." in answer(lapsed, Stats(Player.named("Ada"))).text
    assert "best streak" in drawn_text
