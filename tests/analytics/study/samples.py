"""Invented tables of daily results."""

import numpy as np
from scipy.special import expit, logit

from analytics.study.days import Days
from analytics.words import forecast, vocabulary

FIRST = 300


def some_words(number, seed=0):
    known = vocabulary()
    likely = np.argsort(-known.answer_weight, kind="stable")[:1500]
    return [known.words[row] for row in np.random.default_rng(seed).choice(likely, number, replace=number > 1500)]


def sample_days(number=90, seed=0, edge=0.3):
    """A falling turnout, a rising hard-mode share, and players who finish sooner than NYT's by `edge` in log odds."""
    rng, day, words = np.random.default_rng(seed), np.arange(number), some_words(number, seed)
    reports = np.round(20_000 + 40_000 * np.exp(-day / 100)) * np.exp(rng.normal(0, 0.04, number))
    hard = reports * (0.05 + 0.04 * day / number + rng.normal(0, 0.001, number))
    finished = np.cumsum([forecast(word).distribution[:-1] for word in words], axis=1)
    shares = np.diff(expit(logit(finished) + edge + rng.normal(0, 0.15, (number, 1))), prepend=0, append=1)
    return Days(FIRST + day, np.array(words, object), reports.round(), hard.round(), shares)
