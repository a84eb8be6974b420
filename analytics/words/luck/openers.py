"""A player's opener, from the colours of their first rows on other days.

It is a hidden Markov model. A player has a favourite word or none, plays it on some or on nearly all days, and now and
then changes. Some open with the answer of the day before instead.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from analytics.words.artifact import shipped
from analytics.words.luck.colouring import PATTERNS, colouring

REACH = 24
"""How many games on either side are looked at."""
_RATES, _RATE_CHANCES = np.array([0.3, 0.98]), np.array([0.25, 0.5])
"""How often a favourite is played, and the share of players who have such a favourite. The rest have none."""
_ECHO_RATES, _ECHO_CHANCES = np.array([0, 0.2, 0.9]), np.array([0.85, 0.1, 0.05])
"""The same for the answer of the day before."""
_CHANGE = 0.05
"""The chance of a change from one game to the next."""
_WEIGHED = 48
"""How many words are weighed as the favourite."""


@dataclass(frozen=True)
class FirstRow:
    answer: str
    pattern: int
    previous: int | None
    """The answer of the day before, as a row of the vocabulary."""


@cache
def usual_openers() -> np.ndarray:
    """The chance of each word of the vocabulary, for a stranger. It is flatter than the crowd's, as favourites are."""
    crowd, common = shipped()["openers"][:-1].sum(axis=1, dtype=float) ** 0.7, shipped()["answer_weight"] + 0.02
    return 0.8 * crowd / crowd.sum() + 0.2 * common / common.sum()


@lru_cache(maxsize=400)
def colours_against(answer: str) -> tuple[np.ndarray, np.ndarray]:
    """Every word's pattern against the answer, and the chance of each pattern in a stranger's first row."""
    shown = colouring().against(answer)
    return shown, np.bincount(shown, usual_openers(), PATTERNS) + 1e-4


def opener_chances(before: list[FirstRow], after: list[FirstRow], previous: int | None) -> np.ndarray:
    """The chance of each word of the vocabulary, before this game's own colours are seen. Both lists run outwards."""
    rows, usual = before + after, usual_openers()
    if not rows:
        return usual
    tables = [colours_against(row.answer) for row in rows]
    lift = 1 / np.array([table[1][row.pattern] for table, row in zip(tables, rows, strict=True)])
    matches = np.array([table[0] for table in tables]) == np.array([[row.pattern] for row in rows], np.uint8)

    distance = np.concatenate([np.arange(len(before)), np.arange(len(after))])
    often = matches.view(np.uint8).sum(axis=0, dtype=np.uint8)
    weighed = np.flatnonzero(matches[distance < 2].any(axis=0) | (often == often.max()))
    promise = (np.log(lift) * 0.9**distance) @ matches.take(weighed, axis=1) + np.log(usual[weighed])
    weighed = weighed[np.argpartition(-promise, min(_WEIGHED, len(weighed)) - 1)[:_WEIGHED]]

    # The states are each weighed word at each rate, and then no favourite, which also stands for all other words.
    prior = np.outer(_RATE_CHANCES, usual[weighed]).ravel()
    prior = np.append(prior, 1 - prior.sum())
    lifts = matches.take(weighed, axis=1) * lift[:, None]
    ratios = np.hstack([*(1 + _RATES[:, None, None] * (lifts - 1)), np.ones((len(rows), 1))])
    belief = prior * _evidence(ratios[: len(before)], prior) * _evidence(ratios[len(before) :], prior)
    favourites = _RATES @ belief[:-1].reshape(len(_RATES), -1) / belief.sum()
    chances = usual * (1 - favourites.sum())
    chances[weighed] += favourites

    if previous is not None:
        echoes = [[lift[day] * matches[day, row.previous]] for day, row in enumerate(rows) if row.previous is not None]
        belief = _ECHO_CHANCES * (1 + _ECHO_RATES * (np.array(echoes or [[1]]) - 1)).prod(axis=0)
        rate = belief @ _ECHO_RATES / belief.sum()
        chances *= 1 - rate
        chances[previous] += rate
    return chances


def _evidence(ratios: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """For each state today, how likely the games on one side are."""
    evidence, fresh = np.ones(len(prior)), prior * _CHANGE / (1 - _CHANGE)
    for ratio in ratios[::-1]:
        evidence *= ratio
        evidence += fresh @ evidence
    return evidence
