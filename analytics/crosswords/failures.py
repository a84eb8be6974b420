"""One solver's log: the negative binomial, how well it fits, and how its rivals do."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, chdtrc

from analytics.crosswords import negative_binomial as nb
from analytics.crosswords.lognormal import ShiftedLognormal, fit_lognormal
from analytics.crosswords.negative_binomial import NegativeBinomial, Plausible

_SMALLEST_CELL = 5
_CLEAR_MARGIN = 2
_FEWEST_TO_CHOOSE = 10
_POOR_FIT = 0.01

Law = NegativeBinomial | ShiftedLognormal


@dataclass(frozen=True)
class Goodness:
    """Pearson's test."""

    chi_squared: float
    degrees: int
    p_value: float


@dataclass(frozen=True)
class Model:
    name: str
    law: Law
    parameters: int
    log_likelihood: float
    criterion: float
    """BIC, with a penalty never lighter than AIC's. Lower is better."""
    goodness: Goodness | None
    """None where too few cells are left for a test."""

    @property
    def fits_poorly(self) -> bool:
        return self.goodness is not None and self.goodness.p_value < _POOR_FIT


@dataclass(frozen=True)
class Outlier:
    unsolved: int
    rest: NegativeBinomial
    """The fit without it."""


@dataclass(frozen=True)
class Outlook:
    """What to expect of the next crossword."""

    clean: float
    clean_interval: list[float]
    bad_day: int
    counted: bool
    """Whether this was read off the counts themselves instead of the negative binomial."""


@dataclass(frozen=True)
class FailureFit:
    tally: np.ndarray
    law: NegativeBinomial
    plausible: Plausible
    by_moments: NegativeBinomial | None
    models: tuple[Model, Model, Model]
    """The negative binomial, the Poisson and the shifted lognormal."""
    outlier: Outlier | None

    @property
    def puzzles(self) -> int:
        return int(self.tally.sum())

    @property
    def reach(self) -> int:
        """The count that all but the worst 2% stay within."""
        return int(np.searchsorted(np.cumsum(self.tally), int(0.98 * (self.puzzles - 1)) + 1))

    @property
    def outlook(self) -> Outlook:
        """From the negative binomial, unless it is degenerate, bent by an outlier, rejected or clearly beaten."""
        beaten = self.favoured == [self.models[2]]
        if self.law.mean and not (self.outlier or beaten or self.models[0].fits_poorly):
            return Outlook(self.law.clean, self.plausible.clean, self.law.bad_day, counted=False)
        return _counted(self.tally)

    @property
    def can_choose(self) -> bool:
        return self.puzzles >= _FEWEST_TO_CHOOSE and self.law.mean > 0

    @property
    def favoured(self) -> list[Model]:
        """The best model, then any that the data cannot tell from it."""
        ranked = sorted(self.models, key=lambda model: model.criterion)
        if not self.can_choose:
            return ranked
        return [model for model in ranked if model.criterion < ranked[0].criterion + _CLEAR_MARGIN]


def fit_failures(unsolved: ArrayLike) -> FailureFit:
    """All three laws by maximum likelihood, as probability mass on the same counts."""
    tally = nb.tally_of(unsolved)
    law = nb.by_likelihood(tally)
    poisson = NegativeBinomial(law.mean, nb.POISSON_K)
    penalty = max(float(np.log(tally.sum())), 2)

    def model(name: str, parameters: int, fitted: Law, score: float) -> Model:
        return Model(
            name, fitted, parameters, score, parameters * penalty - 2 * score, goodness(tally, fitted, parameters)
        )

    models = (
        model("negative binomial", 2, law, nb.log_likelihood(tally, law)),
        model("Poisson", 1, poisson, nb.log_likelihood(tally, poisson)),
        model("shifted lognormal", 3, *fit_lognormal(tally)),
    )
    return FailureFit(tally, law, nb.likelihood_region(tally, law), nb.by_moments(tally), models, _outlier(tally))


def goodness(tally: np.ndarray, law: Law, parameters: int) -> Goodness | None:
    """Neighbouring counts are pooled until every cell, the open tail included, expects five crosswords."""
    beyond = tally.sum() * law.at_least(np.arange(min(2 * len(tally) + 10, nb.MAX_UNSOLVED + 1)))
    starts = [0]
    for unsolved in np.flatnonzero(beyond >= _SMALLEST_CELL).tolist():
        if beyond[starts[-1]] - beyond[unsolved] >= _SMALLEST_CELL:
            starts.append(unsolved)
    degrees = len(starts) - 1 - parameters
    if degrees < 1:
        return None
    expected = -np.diff(beyond[starts], append=0)
    statistic = float(np.sum((binned(tally, np.array(starts)) - expected) ** 2 / expected))
    return Goodness(statistic, degrees, float(chdtrc(degrees, statistic)))


def binned(tally: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """The crosswords in each bin. Bins start at `edges`; the last has no end."""
    below = np.concatenate([[0], np.cumsum(tally)])
    return np.diff(below[np.minimum(edges, len(tally))], append=below[-1])


def shares_in(law: Law, edges: np.ndarray) -> np.ndarray:
    """What a law puts in the same bins."""
    return -np.diff(law.at_least(edges), append=0)


def _counted(tally: np.ndarray) -> Outlook:
    """Laplace's rule of succession with Jeffreys' interval, and the log's own bad day."""
    puzzles, clean = int(tally.sum()), int(tally[0])
    low, high = betaincinv(clean + 0.5, puzzles - clean + 0.5, [0.025, 0.975]).tolist()
    interval = [low if clean else 0.0, high if clean < puzzles else 1.0]
    bad_day = int(np.searchsorted(np.cumsum(tally), nb.BAD_DAY * puzzles))
    return Outlook((clean + 1) / (puzzles + 2), interval, bad_day, counted=True)


def _outlier(tally: np.ndarray) -> Outlier | None:
    """The worst count, if it dwarfs the next and the others' law would bring it to under one log in a hundred."""
    rest = np.trim_zeros(np.append(tally[:-1], tally[-1] - 1), "b")
    worst = len(tally) - 1
    if rest.sum() < 4 or worst < max(10, 2 * len(rest)):
        return None
    law = nb.by_likelihood(rest)
    return Outlier(worst, law) if law.at_least(worst) * tally.sum() < 0.01 else None
