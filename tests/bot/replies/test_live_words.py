"""While a puzzle is live, no reply may tell its word from at least 99 other likely answers."""

from collections import defaultdict
from dataclasses import astuple
from datetime import timedelta
from types import SimpleNamespace

import numpy as np
import pytest

from analytics import words
from analytics.words.bands import LIKELY_ANSWER
from bot.core.players import Player
from bot.figures.luck import day_luck
from bot.figures.words import forecast_means, forecast_of
from bot.replies.dispatch import answer
from bot.replies.questions.contests import Leaderboard, Recap, Today
from bot.replies.questions.luck import Luck
from bot.replies.questions.players import Compare, Difficulty, Form, Predict, Stats, Trends
from bot.results.words import Word
from tests.groups import NOW, TODAY, group_of, random_grid

ADA, BEN = Player.named("Ada"), Player.named("Ben")
VOCABULARY = words.vocabulary()
LIKELY = {
    word for word, weight in zip(VOCABULARY.words, VOCABULARY.answer_weight, strict=True) if weight >= LIKELY_ANSWER
}
UNFAMILIAR = ["xqzzy", "aaaab"]
RNG = np.random.default_rng(0)
GAMES = [
    (player, TODAY - back, score, back % 2, random_grid(RNG, score))
    for player in (ADA, BEN)
    for back, score in enumerate(RNG.integers(2, 8, 9).tolist())
]
ENDED = dict(
    zip(range(TODAY - 8, TODAY), ["crane", "mound", "fuzzy", "slate", "eerie", "pride", "llama", "think"], strict=True)
)
QUESTIONS = [
    Predict(TODAY, ADA),
    Predict(TODAY - 1, ADA),
    Predict("crane"),
    Difficulty(TODAY),
    Stats(ADA),
    Compare(ADA, BEN),
    Form(ADA),
    Luck(ADA, TODAY, caller=BEN),
    Trends("words"),
    Today("wordle"),
    Leaderboard(),
    Leaderboard(period="week"),
    Recap(NOW.date() - timedelta(days=1), NOW.date() - timedelta(days=2)),
]


def replies(word, questions):
    group = group_of(GAMES, answers=ENDED | {TODAY: word})
    return [answer(group, question) for question in questions]


@pytest.fixture(scope="module")
def bands():
    """The whole vocabulary, parted by all that the models are told of a live word."""
    found = defaultdict(list)
    for word in [*VOCABULARY.words, *UNFAMILIAR]:
        group = SimpleNamespace(word=lambda _, word=word: Word(word, live=True))
        told = (*astuple(forecast_of(group, TODAY)), forecast_means(group, [TODAY]))
        found[tuple(np.asarray(part).tobytes() for part in told)].append(word)
    return list(found.values())


def test_every_word_shares_its_figures_with_100_likely_answers(bands):
    assert len(bands) > 3 and min(len(LIKELY.intersection(band)) for band in bands) >= 100


def test_a_live_puzzle_keeps_its_class(bands):
    for band in bands:
        assert {words.forecast(word).difficulty for word in band[::25]} == {words.band_forecast(band[0]).difficulty}


def test_whole_replies_are_the_same_for_the_most_unlike_words_of_a_band(bands):
    seen, bands = [], [band for place, band in enumerate(bands) if place % 4 == 0 or set(band) & set(UNFAMILIAR)]
    for band in bands:
        means = words.expected_scores(band)
        first, *rest = [band[np.nanargmin(means)], band[np.nanargmax(means)], *set(band) & set(UNFAMILIAR)]
        seen.append(replies(first, QUESTIONS))
        for word in rest:
            answered = zip(QUESTIONS, replies(word, QUESTIONS), seen[-1], strict=True)
            assert not [question for question, one, other in answered if one != other], (first, word)
    assert len({one[0].picture for one in seen}) == len(bands)


def test_100_likely_answers_get_one_and_the_same_reply(bands):
    alike = sorted(LIKELY.intersection(next(band for band in bands if "mound" in band)))[:100]
    expected = replies("mound", [Predict(TODAY)])
    assert all(replies(word, [Predict(TODAY)]) == expected for word in alike)


def test_public_luck_and_the_day_s_standouts_are_the_same_whatever_the_answer():
    games = [(ADA, TODAY, 2, 0, "...../GGGGG"), (BEN, TODAY, 2, 0, "GG.../GGGGG"), *GAMES[1:9]]
    games.append(("Cy", TODAY, 5, 0, ".Y.../.GGGG/.GGGG/.GGGG/GGGGG"))
    questions = [Luck(Player.named(name), caller=Player.named("Di")) for name in ("Ada", "Cy")]
    groups = [group_of(games, answers=ENDED | {TODAY: word}) for word in ("light", "fuzzy", "eerie", *UNFAMILIAR)]
    first, *rest = ([day_luck(group, TODAY), *(answer(group, one) for one in questions)] for group in groups)
    assert first[0].luckiest and first[1].picture and rest == [first] * len(rest)


def test_an_ended_puzzle_gets_its_own_figures():
    group = group_of(answers={TODAY: "mound"}, now=NOW + timedelta(days=1))
    assert forecast_of(group, TODAY).mean == pytest.approx(words.forecast("mound").mean)
    assert forecast_means(group, [TODAY, 5]) == pytest.approx([words.forecast("mound").mean, np.nan], nan_ok=True)
