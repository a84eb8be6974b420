import numpy as np
import pytest

from bot.games.registry import WORDLE
from bot.replies.dispatch import answer
from bot.replies.questions.players import Form, Stats
from tests.bot.replies.crossword_logs import ADA, BEN, KINDS, assert_sendable, days
from tests.groups import AWKWARD, TODAY, group_of, simulated_group


def solo(scores):
    return group_of([(ADA, TODAY - back, score) for back, score in enumerate(scores)])


GROUPS = {
    "It takes 20 games": solo([7]),
    "as if by chance": solo([4] * 1500),
    "really runs hot and cold": solo(([2, 3] * 5 + [5, 6] * 5) * 8),
    "a pattern, but not streaks": solo([3, 5] * 50),
    "take 40 grids in this server; it has 5": simulated_group(1, 5, turnout=1, with_grids=True),
    "Most surprising of 1,500 grids": simulated_group(1, 1500, turnout=1, with_grids=True),
    "Next game": simulated_group(300, 20, with_grids=True),
}


@pytest.mark.parametrize("words", GROUPS)
def test_every_run_gets_a_verdict_and_a_forecast(words, drawn_text):
    reply = answer(GROUPS[words], Form(GROUPS[words].players[0]))
    assert_sendable(reply, drawn_text)
    assert words in f"{reply.text}\n{reply.details}"
    assert sum(reply.figures["forecast"]) == pytest.approx(1)


def test_awkward_names(drawn_text):
    group = simulated_group(AWKWARD, 25, with_grids=True)
    for player in AWKWARD:
        assert_sendable(answer(group, Form(player)), drawn_text)


def test_a_hard_fortnight_for_everyone_is_nobodys_form():
    group = simulated_group(12, 200, turnout=1)
    games = group.results(WORDLE)
    rows = zip(games.player.tolist(), games.puzzle.tolist(), games.steps.tolist(), strict=True)
    spells = group_of([(group.players[one], day, min(score + day // 14 % 2, 7)) for one, day, score in rows])
    assert [answer(spells, Form(player)).figures["verdict"] for player in spells.players].count("no pattern") >= 11


@pytest.mark.parametrize(("back", "shown"), [(0, False), (5, True)])
def test_a_surprising_game_is_named_with_its_word_only_once_it_has_ended(back, shown, drawn_text):
    games = [(ADA, TODAY - day, 3, 0, "Y..../GG.../GGGGG") for day in range(200) if day != back]
    games.append((ADA, TODAY - back, 2, 0, "...../GGGGG"))
    reply = answer(group_of(games, answers={TODAY - back: "crane"}), Form(ADA))
    assert [one["puzzle"] for one in reply.figures["surprises"]] == [TODAY - back]
    assert "a 1-in-" in reply.text
    assert ("crane" in f"{reply.text} {reply.alt} {reply.figures} {drawn_text}".lower()) == shown


def test_someone_without_games_gets_words():
    assert "No Wordle results for Ben yet" in answer(solo([3]), Form(BEN)).text


@pytest.mark.parametrize("length", [1, 3, 60])
def test_every_kind_of_score_has_form(length, drawn_text):
    group = simulated_group(3, length, turnout=1, games=KINDS, solvers=3)
    for key in [*KINDS, "crossword"]:
        reply = answer(group, Form(group.players[0], key))
        assert_sendable(reply, drawn_text)
        assert reply.figures["verdict"] == ("too few" if length < 20 else "no pattern")


def test_spells_are_found_in_times_and_one_abandoned_timer_does_not_hide_them():
    times = np.exp(np.tile([4] * 8 + [4.8] * 8, 12) + np.random.default_rng(0).normal(0, 0.2, 192)).round()
    times[50] = 40_000
    reply = answer(group_of(others=days(ADA, "queens", times.tolist())), Form(ADA))
    assert reply.figures["verdict"] == "hot and cold"
    minutes, seconds = divmod(round(np.median(times[-10:])), 60)
    assert f"last 10 Queens games usually took {minutes}:{seconds:02}" in reply.text


def test_the_next_game_is_expected_at_the_level_on_the_card(drawn_text):
    group = simulated_group(5, 80, games=("wordle", "queens"))
    player = group.players[1]
    forecast = answer(group, Form(player)).figures["forecast"]
    assert np.dot(forecast, range(1, 8)) == pytest.approx(answer(group, Stats(player)).figures["skill"], abs=0.02)
    drawn_text.clear()
    answer(group, Form(player, "queens"))
    level = drawn_text[drawn_text.index("estimated level") - 1]
    assert f"Estimated level now: {level} " in answer(group, Stats(player, "queens")).text


@pytest.mark.parametrize("game", ["contexto", "quordle", "waffle"])
def test_nothing_but_failures(game, drawn_text):
    group = group_of(others=days(ADA, game, [None] * 25))
    for question in (Form(ADA), Stats(ADA)):
        assert_sendable(answer(group, question), drawn_text)
