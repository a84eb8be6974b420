"""A Wordle split into par, skill and luck, all in guesses: the score is par less what the other two saved."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from analytics.words.artifact import shipped
from analytics.words.forecasts import average_day
from analytics.words.luck.plays import History, Play
from analytics.words.luck.stories import stories_of
from analytics.words.scale import SCORES

STORIES, _FEW_STORIES = 192, 8
_LUCK = NormalDist(0, 0.9)
"""How the luck of real games is spread."""
_UNSEEN = 0.08
"""The spread, in guesses, that is added to the stories' own for the words that the model would never think of."""


def par() -> float:
    """The world's mean score over all likely answers. A hard answer is bad luck."""
    return float(average_day() @ SCORES)


@dataclass(frozen=True)
class RowLuck:
    luck: float
    words_left: int
    """The likely answers that fit after this row: none after a win. From colours alone it is the median."""


@dataclass(frozen=True)
class Judgement:
    score: int
    """A failure is 7."""
    luck: float
    """The guesses that chance saved; negative if it cost some."""
    low: float
    high: float
    """90%. Both are `luck` where it is exact."""
    exact: bool
    opener: str
    """The likeliest first word."""
    opener_chance: float
    rows: tuple[RowLuck, ...]

    @property
    def par(self) -> float:
        return par()

    @property
    def skill(self) -> float:
        """The guesses that the choice of words saved."""
        return self.par - self.score - self.luck

    @property
    def rarity(self) -> float:
        """The share of games with at least this much luck of the same sign."""
        return _LUCK.cdf(-abs(self.luck))


def judge(play: Play, history: History | None = None) -> Judgement:
    """Exact where the words are known. Else the player's `history` tells their opener and their style."""
    habits = (history if history and not play.guesses else History()).habits(play)
    [told] = stories_of([play], [habits], STORIES)
    totals = told.luck.sum(axis=0)
    luck = float(totals @ told.chance)
    reach = 0 if play.guesses else 1.645 * float(np.sqrt((totals - luck) ** 2 @ told.chance + _UNSEEN**2))
    left = np.quantile(told.left, 0.5, axis=1, weights=told.chance, method="inverted_cdf")
    rows = tuple(map(RowLuck, (told.luck @ told.chance).tolist(), left.astype(int).tolist()))
    openers = np.bincount(told.opener, told.chance)
    if play.guesses or play.score == 1:
        opener = play.guesses[0] if play.guesses else play.answer or ""
    else:
        opener = str(shipped()["words"][openers.argmax()])
    sure = min(float(openers.max()), 1.0)
    return Judgement(play.score, luck, luck - reach, luck + reach, bool(play.guesses), opener, sure, rows)


def rough_luck(plays: Sequence[Play], history: History | None = None) -> np.ndarray:
    """Each game's luck from a few stories: far quicker, and good for a mean or a shortlist.

    With a `history` they are one player's games in order, and each week of them shares the habits of its middle.
    """
    if history:
        weeks = [history.habits(plays[min(first + 3, len(plays) - 1)]) for first in range(0, len(plays), 7)]
        habits = [weeks[at // 7] for at in range(len(plays))]
    else:
        habits = [History().habits(play) for play in plays]
    told = stories_of(plays, habits, max(_FEW_STORIES, STORIES // len(plays))) if plays else []
    return np.array([one.luck.sum(axis=0) @ one.chance for one in told])


def judge_all(plays: Sequence[Play]) -> list[Judgement]:
    """Each game in the light of its player's others. The order of the games makes no difference."""
    by_player: dict[Hashable, list[Play]] = defaultdict(list)
    for play in plays:
        by_player[play.player].append(play)
    histories = {player: History(own) for player, own in by_player.items()}
    return [judge(play, histories[play.player]) for play in plays]


def in_tenths(parts: Sequence[float], total: float) -> list[float]:
    """The parts to one decimal, adding up to the `total` to one decimal."""
    tenths = np.multiply(parts, 10)
    rounded = tenths.round()
    short = round(10 * round(total, 1) - rounded.sum())
    rounded[np.argsort(np.sign(short) * (rounded - tenths), kind="stable")[: abs(short)]] += np.sign(short)
    return (rounded / 10 + 0.0).tolist()
