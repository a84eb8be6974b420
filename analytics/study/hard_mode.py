"""Do a word's attributes move the share who play in hard mode?

The paper's linear regression, with two changes. A polynomial in time takes up the share's drift, which would otherwise
be credited to the words. Standard errors allow for neighbouring days being alike (Newey and West, 1987), with each
residual scaled for its leverage as in HC3 (MacKinnon and White, 1985), since few words have any sentiment.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from analytics.errors import InputError
from analytics.words import attributes

FEWEST_DAYS = 30
_FEWEST_EXCEPTIONS = 5
"""An attribute is left out unless this many words differ from its usual value."""


@dataclass(frozen=True)
class Term:
    name: str
    coefficient: float
    standard_error: float
    low: float
    high: float
    """The 95% interval."""
    p_value: float


@dataclass(frozen=True)
class Trend:
    shares: np.ndarray
    moved: bool
    """Whether its ends differ by more than chance."""


@dataclass(frozen=True)
class Regression:
    drift: tuple[Term, ...]
    """The intercept and the time terms."""
    attributes: tuple[Term, ...]
    spreads: np.ndarray
    """Each attribute's standard deviation among the words."""
    margins: np.ndarray
    """Half of each attribute's interval, widened so that all hold together 95% of the time (Bonferroni)."""
    time_explains: float
    words_explain: float
    """Shares of the variance: that of time alone, and what the attributes add."""
    residuals: np.ndarray

    @property
    def linked(self) -> list[Term]:
        """The attributes whose link to the share is more than chance, strongest first."""
        clear = [
            term for term, margin in zip(self.attributes, self.margins, strict=True) if abs(term.coefficient) > margin
        ]
        return sorted(clear, key=lambda term: term.p_value)


def attribute_columns(words: Sequence[str]) -> dict[str, np.ndarray]:
    """The paper's six attributes as regressors, with parts of speech set against the commonest.

    Any that hardly varies, or that the others already imply, is left out.
    """
    facts = attributes(words)
    parts, sizes = np.unique(facts.part_of_speech, return_counts=True)
    offered = {
        "frequency": facts.frequency,
        "repeats": facts.repeats,
        "syllables": facts.syllables,
        "polarity": facts.polarity,
        "subjectivity": facts.subjectivity,
    } | {str(part): facts.part_of_speech == part for part in np.delete(parts, sizes.argmax())}
    kept: dict[str, np.ndarray] = {}
    for name, column in offered.items():
        exceptions = len(words) - np.unique(column, return_counts=True)[1].max()
        together = np.column_stack([np.ones(len(words)), *kept.values(), column])
        if exceptions >= _FEWEST_EXCEPTIONS and np.linalg.matrix_rank(together.T @ together) == len(kept) + 2:
            kept[name] = column.astype(float)
    return kept


def time_degree(days: int) -> int:
    return min(1 + days // 60, 5)


def _time_columns(days: np.ndarray, degree: int) -> np.ndarray:
    return np.polynomial.legendre.legvander(2 * (days - days[0]) / max(days[-1] - days[0], 1) - 1, degree)


def _least_squares(design: np.ndarray, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    root = np.sqrt(weights)
    return np.linalg.lstsq(design * root[:, None], values * root)[0]


def trend(days: np.ndarray, shares: np.ndarray, weights: np.ndarray) -> Trend:
    """The share by time alone, on three or more rising `days`."""
    design, root = _time_columns(days, time_degree(len(days))), np.sqrt(weights)
    fitted, change = design @ _least_squares(design, shares, weights), design[-1] - design[0]
    variance = change @ newey_west(days, design * root[:, None], (shares - fitted) * root) @ change
    margin = stdtrit(len(days) - design.shape[1], 0.975) * np.sqrt(max(variance, 1e-18))
    return Trend(fitted.clip(0, 1), bool(abs(fitted[-1] - fitted[0]) > margin))


def newey_west(days: np.ndarray, design: np.ndarray, residuals: np.ndarray) -> np.ndarray:
    """The coefficients' covariance. Lags are counted in calendar days, so a gap joins no strangers."""
    influence = np.linalg.pinv(design).T
    leverage = np.sum(design * influence, axis=1)
    scores = np.zeros((days[-1] - days[0] + 1, design.shape[1]))
    scores[days - days[0]] = influence * (residuals / np.maximum(1 - leverage, 1e-6))[:, None]
    lags = int(4 * (len(days) / 100) ** (2 / 9))
    covariance = scores.T @ scores
    for lag in range(1, lags + 1):
        echo = (1 - lag / (lags + 1)) * scores[lag:].T @ scores[:-lag]
        covariance += echo + echo.T
    return covariance


def regress(
    days: np.ndarray,
    words: Sequence[str],
    shares: np.ndarray,
    weights: np.ndarray | None = None,
    degree: int | None = None,
) -> Regression:
    """`days` are rising puzzle numbers. `weights`, such as each day's games, are for shares of few players."""
    if len(days) < FEWEST_DAYS:
        raise InputError(f"The hard-mode regression needs {FEWEST_DAYS} days with a word, and there are {len(days)}.")
    if np.ptp(shares) == 0:
        raise InputError("The hard-mode share is the same every day, so there is nothing for the words to explain.")
    weights = np.ones(len(days)) if weights is None else weights
    time, columns = _time_columns(days, degree or time_degree(len(days))), attribute_columns(words)
    design, timed = np.column_stack([time, *columns.values()]), time.shape[1]
    coefficients = _least_squares(design, shares, weights)
    residuals, root = shares - design @ coefficients, np.sqrt(weights)

    errors = np.sqrt(np.maximum(np.diag(newey_west(days, design * root[:, None], residuals * root)), 1e-18))
    freedom = len(days) - design.shape[1]
    p_values, half = 2 * stdtr(freedom, -np.abs(coefficients) / errors), stdtrit(freedom, 0.975) * errors
    names = ["intercept", "time", *(f"time^{power}" for power in range(2, timed)), *columns]
    table = np.column_stack([coefficients, errors, coefficients - half, coefficients + half, p_values])
    terms = tuple(Term(name, *row) for name, row in zip(names, table.tolist(), strict=True))

    total = weights @ (shares - np.average(shares, weights=weights)) ** 2
    after_time = float(weights @ (shares - time @ _least_squares(time, shares, weights)) ** 2 / total)
    added = max(after_time - float(weights @ residuals**2 / total), 0)
    spreads = design[:, timed:].std(axis=0)
    margins = stdtrit(freedom, 1 - 0.025 / max(len(columns), 1)) * errors[timed:]
    return Regression(terms[:timed], terms[timed:], spreads, margins, 1 - after_time, added, residuals)
