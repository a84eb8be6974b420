import numpy as np
import pytest

from analytics.words.luck import grid_of
from bot.core.players import Player
from bot.figures.luck import DayLuck, day_luck, game_luck, recent_luck, result_of
from bot.replies.dispatch import answer
from bot.replies.questions.luck import Luck
from tests.groups import AWKWARD, TODAY, group_of
from tests.wordlers import Wordler, draw_answers

ADA, BEN = Player.user(1, "Ada"), Player.user(2, "Ben")


def game(player, puzzle, words, word=None, known=False):
    words = words.split()
    score = len(words) if word in (None, words[-1]) else 7
    return player, puzzle, score, 0, grid_of(words, word or words[-1]), False, " ".join(words) if known else None


def habit(opener, days=20):
    """Ada's games up to yesterday, and their answers."""
    rng = np.random.default_rng(0)
    plays = list(enumerate(Wordler(3, 0, (opener,)).plays(rng, draw_answers(rng, days)), TODAY - days))
    return [(ADA, at, play.score, 0, play.grid) for at, play in plays], {at: play.answer for at, play in plays}


def said(reply):
    return " ".join([reply.text, reply.alt, reply.details, str(reply.figures), *map(said, reply.followers)]).lower()


@pytest.mark.parametrize("player", AWKWARD[:4])
@pytest.mark.parametrize("words", ["crane", "slate crane", "moist fuzzy fuzzy brake crane", "brake " * 6])
def test_par_skill_and_the_rows_luck_add_up_to_the_score_as_shown(player, words):
    group = group_of(
        [game(player, TODAY - 3, words, "crane", known=player is not AWKWARD[1])], answers={TODAY - 3: "crane"}
    )
    reply = answer(group, Luck(player, caller=player))
    shown = reply.figures
    assert reply.picture and shown["par"] - shown["skill"] - shown["luck"] == pytest.approx(shown["score"])
    assert sum(row["luck"] for row in shown["rows"]) == pytest.approx(shown["luck"])


def test_the_headline_says_what_the_game_was():
    games = [game(ADA, 1500, "fuzzy crane"), game(BEN, 1501, "light might fight night right sight", "tight")]
    group = group_of(games, answers={1500: "crane", 1501: "tight"})
    assert answer(group, Luck(ADA)).text.startswith("**Ada's 2 was mostly luck: ")
    assert answer(group, Luck(BEN)).text.startswith("**Ben's X was unlucky: ")


def test_a_learnt_opener_is_told_to_its_player_alone():
    games, words = habit("pious")
    group = group_of(games, answers=words)
    own, other = (answer(group, Luck(ADA, TODAY - 5, caller=caller)) for caller in (ADA, BEN))
    assert "PIOUS" in own.followers[0].text and "PIOUS" in own.details and "pious" not in said(other)
    assert (own.text, own.alt, own.picture) == (other.text, other.alt, other.picture)


@pytest.mark.parametrize("known", [False, True])
def test_while_live_the_public_sees_only_a_coarse_total(known):
    group = group_of([game(ADA, TODAY, "moist brake crane", known=known)], answers={TODAY: "crane"})
    own, other = (answer(group, Luck(ADA, caller=caller)) for caller in (ADA, BEN))
    assert not other.followers and not other.figures["rows"] and "probably" in other.text
    assert not any(word in said(other) for word in ("moist", "brake", "crane", "row 1"))
    assert (own.text, own.alt, own.picture) == (other.text, other.alt, other.picture)
    assert len(own.followers[0].figures["rows"]) == 3 and ("crane" in said(own)) == known


def test_made_up_words_get_the_same_reply_whatever_the_live_answer():
    for words, word in ("moist brake crane", None), ("crane", None), ("moist " * 6, "crane"):
        groups = [
            group_of([game(ADA, TODAY, words, word, True)], answers=one)
            for one in ({TODAY: "crane"}, {TODAY: "zesty"}, {})
        ]
        first, *others = (answer(group, Luck(ADA, caller=ADA)) for group in groups)
        assert first.followers and others == [first, first]


def test_neither_an_opener_nor_some_of_the_words_can_be_tried_on_a_live_answer():
    replies, today = [], game(ADA, TODAY, "slate crane")
    for opener, guesses in ("slate", "slate"), ("pious", "brave"):
        games, words = habit(opener)
        group = group_of([*games, (*today[:6], guesses)], answers=words | {TODAY: "crane"})
        replies.append(answer(group, Luck(ADA, caller=ADA)))
    assert replies[0] == replies[1]
    made_up = group_of([game(ADA, TODAY, "zesty")], answers={TODAY: "crane"})
    assert "crane" not in said(answer(made_up, Luck(ADA, caller=ADA)))


def test_words_that_turn_out_not_to_fit_the_answer_are_set_aside():
    group = group_of([game(ADA, 1500, "slate brave", known=True)], answers={1500: "crane"})
    reply = answer(group, Luck(ADA))
    assert not reply.figures["exact"] and "did not fit" in reply.text


def test_what_is_missing_is_named():
    group = group_of([(ADA, 1500, 4), game(BEN, 1500, "slate crane")])
    assert "No Wordle grid for Ada" in answer(group, Luck(ADA)).text
    assert "has no grid" in answer(group, Luck(ADA, 1500)).text
    assert "No result in Wordle 1,501" in answer(group, Luck(ADA, 1501)).text
    assert "could not look up the word" in answer(group, Luck(BEN)).text


@pytest.mark.parametrize("puzzle", [TODAY, 1500])
def test_the_day_s_standouts_have_the_figures_of_their_own_replies_and_none_while_live(puzzle):
    games = [game(ADA, puzzle, "fuzzy crane", known=True), game(BEN, puzzle, "slate prong crane", known=True)]
    group = group_of([*games, game("Cy", puzzle, "mamma mamma jiffy brake crane")], answers={puzzle: "crane"})
    found = day_luck(group, puzzle)
    ada, ben = (game_luck(group, group.find(one), result_of(group, one, puzzle)).public for one in (ADA, BEN))
    assert (found.luckiest.player, found.luckiest.saved) == (group.find(ADA), None if puzzle == TODAY else ada.luck)
    assert (found.best_played.player, found.best_played.saved) == (
        group.find(BEN),
        None if puzzle == TODAY else ben.skill,
    )
    assert day_luck(group_of(games[:1], answers={puzzle: "crane"}), puzzle) == DayLuck(None, None)


def test_a_month_s_luck_leaves_out_the_live_puzzle():
    games, words = habit("slate", 40)
    group = group_of([*games, game(ADA, TODAY, "crane")], answers=words | {TODAY: "crane"})
    each = [game_luck(group, 0, result_of(group, ADA, TODAY - back)).split.luck for back in range(1, 31)]
    month = recent_luck(group, 0)
    assert month.games == 30 and month.per_game == pytest.approx(np.mean(each), abs=0.1)
    assert recent_luck(group_of(games[-4:], answers=words), 0) is None
