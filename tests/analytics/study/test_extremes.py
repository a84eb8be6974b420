import numpy as np

from analytics.study.extremes import extremes
from analytics.words import expected_scores
from tests.analytics.study.samples import some_words

WORDS = some_words(40)


def test_one_bad_game_counts_for_less_than_a_crowds():
    means, luck = np.full(40, 4.0), np.full(40, 0.1)
    means[:3], luck[0] = [6, 5.5, 3], 1
    found = extremes(WORDS, means, luck, 2)
    assert [one.row for one in found.hardest] == [1, 0]
    assert found.easiest[0].word == WORDS[2]


def test_weak_players_do_not_make_a_word_hard():
    means, handicaps = np.full(40, 4.0), np.zeros(40)
    means[:2], handicaps[0] = [5, 4.6], 1
    assert extremes(WORDS, means, np.full(40, 0.1), 1, handicaps).hardest[0].row == 1


def test_unexpected_is_measured_from_the_forecast_at_the_players_level():
    means = expected_scores(WORDS) + 0.7
    easiest = int(means.argmin())
    means[easiest] += 0.5
    assert [one.row for one in extremes(WORDS, means, np.zeros(40), 3).unexpected] == [easiest]


def test_equal_days_with_unknown_words_have_no_extremes():
    found = extremes(["zzzzq"] * 5, np.full(5, 4.0), np.ones(5), 3)
    assert found.hardest == found.easiest == found.unexpected == []
