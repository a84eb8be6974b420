import numpy as np
import pytest

from analytics.errors import InputError
from analytics.words import average_day, expected_scores, forecast, landscape, reasons, vocabulary
from analytics.words.artifact import SHIPPED
from analytics.words.forecasts import DIFFICULTIES


def test_every_forecast_is_coherent():
    words = [*np.random.default_rng(0).choice(vocabulary().words, 500), "blorp", "zzzzz", "qwxyz"]
    for one in map(forecast, words):
        assert one.distribution.sum() == pytest.approx(1) and one.distribution.min() > 0, one.word
        assert (one.low <= one.distribution).all() and (one.distribution <= one.high).all()
        assert 1 < one.mean_low < one.mean < one.mean_high <= 7
        assert one.difficulty == DIFFICULTIES[sum(one.mean > cut for cut in landscape().cuts)]


def test_traps_and_repeats_are_hard_and_popular_openers_easy():
    assert [forecast(word).difficulty for word in ("parer", "mummy", "eerie", "train", "stare")] == ["hard"] * 3 + [
        "easy"
    ] * 2
    assert forecast("foyer").distribution[-1] > 3 * average_day()[-1]
    assert forecast("stare").distribution[0] > 4 * forecast("fjord").distribution[0]


def test_each_class_holds_a_fifth_of_likely_answers():
    classes = np.searchsorted(landscape().cuts, expected_scores(vocabulary().words))
    assert np.bincount(classes, vocabulary().answer_weight).min() > vocabulary().answer_weight.sum() / 5


def test_an_unfamiliar_word_is_played_the_same_each_time_and_less_surely():
    one, again, known = forecast("dound"), forecast(" D o u n d "), forecast("round")
    assert not one.familiar and known.familiar and one.mean == again.mean > known.mean
    assert one.mean_high - one.mean_low > known.mean_high - known.mean_low


@pytest.mark.parametrize("word", ["", "four", "sixsix", "cr4ne", "naïve", "ＣＲＡＮＥ"])
def test_anything_else_is_refused_without_repeating_it(word):
    with pytest.raises(InputError, match=r"^A word must be exactly five letters from A to Z\.$"):
        forecast(word)


@pytest.mark.parametrize(
    ("word", "text", "harder"),
    [
        ("wound", "eight words fit _OUND", True),
        ("eerie", "the same letter three times", True),
        ("vivid", "two double letters", True),
        ("fluff", "popular openers find little", True),
        ("stare", "many people open with it", False),
        ("blorp", "slow to come to mind", True),
    ],
)
def test_reasons_are_in_a_players_words(word, text, harder):
    assert (text, harder) in [(reason.text, reason.harder) for reason in reasons(word)]


def test_a_family_with_two_blanks_is_a_trap_too():
    assert reasons("foyer")[0].text.endswith("words fit _O_ER")


def test_the_artifact_is_small():
    assert SHIPPED.stat().st_size < 5e6
