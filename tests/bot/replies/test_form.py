import pytest

from bot.replies.form import form
from bot.replies.questions import Form
from tests.bot.replies.crossword_logs import ADA, BEN, assert_sendable
from tests.groups import AWKWARD, TODAY, group_of, simulated_group


def solo(scores):
    return group_of([(ADA, TODAY - back, score) for back, score in enumerate(scores)])


GROUPS = {
    "too early to judge": solo([7]),
    "No pattern in Ada's form": solo([4] * 1500),
    "Ada really runs hot and cold": solo(([2, 3] * 5 + [5, 6] * 5) * 8),
    "a pattern, but not streaks": solo([3, 5] * 50),
    "take 40 grids in this server; it has 5": simulated_group(1, 5, turnout=1, with_grids=True),
    "Most surprising of 1,500 grids": simulated_group(1, 1500, turnout=1, with_grids=True),
    "Next game": simulated_group(300, 20, with_grids=True),
}


@pytest.mark.parametrize("words", GROUPS)
def test_every_run_gets_a_verdict_and_a_forecast(words, drawn_text):
    reply = form(GROUPS[words], Form(GROUPS[words].players[0]))
    assert_sendable(reply, drawn_text)
    assert words in reply.text
    assert sum(reply.figures["forecast"]) == pytest.approx(1)


def test_awkward_names(drawn_text):
    group = simulated_group(AWKWARD, 25, with_grids=True)
    for player in AWKWARD:
        assert_sendable(form(group, Form(player)), drawn_text)


def test_a_hard_fortnight_for_everyone_is_nobodys_form():
    group = simulated_group(12, 200, turnout=1)
    rows = zip(group.games.player.tolist(), group.games.puzzle.tolist(), group.games.score.tolist(), strict=True)
    spells = group_of([(group.players[one], day, min(score + day // 14 % 2, 7)) for one, day, score in rows])
    assert [form(spells, Form(player)).figures["verdict"] for player in spells.players].count("no pattern") >= 11


@pytest.mark.parametrize(("back", "shown"), [(0, False), (5, True)])
def test_a_surprising_game_is_named_with_its_word_only_once_it_has_ended(back, shown, drawn_text):
    games = [(ADA, TODAY - day, 3, 0, "Y..../GG.../GGGGG") for day in range(200) if day != back]
    games.append((ADA, TODAY - back, 2, 0, "...../GGGGG"))
    reply = form(group_of(games, answers={TODAY - back: "crane"}), Form(ADA))
    assert [one["puzzle"] for one in reply.figures["surprises"]] == [TODAY - back]
    assert "a 1-in-" in reply.text
    assert ("crane" in f"{reply.text} {reply.alt} {reply.figures} {drawn_text}".lower()) == shown


def test_someone_without_games_gets_words():
    assert "No Wordle results for Ben yet" in form(solo([3]), Form(BEN)).text
