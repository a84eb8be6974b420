"""How far the study's results move when one constant at a time is halved and doubled."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from analytics import turnout
from analytics.study import class_check, hard_mode, paper, recalibration
from analytics.study.days import Days
from analytics.words import forecast
from analytics.words.scale import SCORES


@dataclass(frozen=True)
class Swing:
    result: str
    constant: str
    values: tuple[float, float, float]
    """Lower, as used, and higher."""
    results: tuple[float, float, float]

    @property
    def changes(self) -> tuple[float, float]:
        """The results at the lower and higher values, as fractions above the one reported."""
        low, used, high = self.results
        return (low / used - 1, high / used - 1) if used else (0, 0)

    @property
    def reach(self) -> float:
        return max(map(abs, self.changes))


def _swing(result: str, constant: str, value: float, rerun: Callable[[float], float], used: float) -> Swing:
    low, high = (max(value // 2, 1) if isinstance(value, int) else value / 2), value * 2
    return Swing(result, constant, (low, value, high), (float(rerun(low)), float(used), float(rerun(high))))


def of_turnout(counts: np.ndarray, made: turnout.Turnout) -> list[Swing]:
    def last(choice: turnout.Choice) -> float:
        return turnout.forecast(counts, len(made.expected), choice).expected[-1]

    choice, result, used = turnout.Choice(), "reports on the last day", made.expected[-1]
    return [
        _swing(result, "backtest half-life", choice.half_life, lambda days: last(turnout.Choice(days)), used),
        _swing(result, "models pooled", choice.pooled, lambda most: last(turnout.Choice(pooled=int(most))), used),
    ]


def of_hard_mode(days: Days, fitted: hard_mode.Regression) -> list[Swing]:
    if not fitted.attributes:
        return []
    at = min(range(len(fitted.attributes)), key=lambda place: fitted.attributes[place].p_value)

    def effect(degree: float) -> float:
        again = hard_mode.regress(days.puzzle, days.words, days.hard_share, degree=int(degree))
        return 100 * again.attributes[at].coefficient

    term, degree = fitted.attributes[at], len(fitted.drift) - 1
    return [_swing(f"hard-mode points for {term.name}", "degree of time term", degree, effect, 100 * term.coefficient)]


def of_scores(days: Days, model: paper.PaperModel, word: str, puzzle: int) -> list[Swing]:
    def mean_by(fitted: paper.PaperModel) -> float:
        return fitted.predict([word], puzzle)[0] @ SCORES

    def chain(reluctance: float | None = None, **changed: float) -> float:
        return mean_by(paper.fit(days.puzzle, days.words, days.shares, replace(model.openers, **changed), reluctance))

    def ours(half_life: float) -> float:
        return recalibration.recalibrate(days, half_life).apply(forecast(word)).mean

    result, used, half_life = f"{word.upper()} by the rebuilt chain", mean_by(model), recalibration.HALF_LIFE
    return [
        _swing(result, "chain's reluctance", model.reluctance, chain, used),
        _swing(result, "openers' greed", model.openers.greed, lambda greed: chain(greed=greed), used),
        _swing(f"{word.upper()} by our forecast", "recalibration half-life", half_life, ours, ours(half_life)),
    ]


def of_classes(days: Days, checked: class_check.Checked) -> list[Swing]:
    def right(gamma: float) -> float:
        return 100 * class_check.by_attributes(days, [], gamma).agreement.right

    result, used = "percent in the right class by attributes", 100 * checked.agreement.right
    return [_swing(result, "part-of-speech weight", class_check.GAMMA, right, used)]
