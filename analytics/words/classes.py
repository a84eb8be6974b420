"""Easy, medium and hard by K-Prototypes (Huang, 1998), and the checks on them.

This module imports kmodes, so it is for training and studies. A forecast's class is read from the cuts that
`forecast_cuts` leaves in the fitted model.
"""

from dataclasses import dataclass

import numpy as np
from kmodes.kprototypes import KPrototypes
from scipy.special import rel_entr, softmax

from analytics.errors import InputError
from analytics.words.lexicon import Attributes

CLASSES = 3
PAPER_SCORES = np.array([1, 2, 3, 4, 5, 6, 8])
FORECAST_WEIGHT = 4.0
"""The forecast's weight in `play_features`, where each other attribute has 1."""


@dataclass(frozen=True)
class Features:
    """What is clustered, one row for each word. `weights` scale the numeric columns once they are standardised."""

    numeric: np.ndarray
    categorical: np.ndarray
    weights: np.ndarray


@dataclass(frozen=True)
class Classes:
    """Three clusters, ranked: 0 is easy, 1 medium and 2 hard."""

    labels: np.ndarray
    shares: np.ndarray
    scores: np.ndarray
    """Each class's mean difficulty score."""
    prototypes: Features
    """Each class's centre, in the attributes' own units, with weights that also standardise."""
    gamma: float

    def assign(self, features: Features) -> np.ndarray:
        """The class of the nearest prototype, for any words."""
        gaps = (features.numeric[:, None] - self.prototypes.numeric) * self.prototypes.weights
        mismatches = features.categorical[:, None] != self.prototypes.categorical
        return np.argmin((gaps**2).sum(axis=2) + self.gamma * mismatches.sum(axis=2), axis=1)


@dataclass(frozen=True)
class Agreement:
    right: float
    two_off: float
    table: np.ndarray
    """Counts of words, by given class (rows) and observed class (columns)."""


def difficulty_score(shares: np.ndarray) -> np.ndarray:
    """The contest paper's score of rows of seven shares or counts: mean guesses, with X as 8."""
    return shares @ PAPER_SCORES / shares.sum(axis=-1)


def paper_features(attributes: Attributes) -> Features:
    """The contest paper's six attributes."""
    numeric = np.column_stack(
        [attributes.frequency, attributes.syllables, attributes.repeats, attributes.polarity, attributes.subjectivity]
    )
    return Features(numeric.astype(float), attributes.part_of_speech[:, None], np.ones(numeric.shape[1]))


def play_features(attributes: Attributes, forecasts: np.ndarray) -> Features:
    """The paper's six, and from each word's forecast shares its mean, its chance of a quick win and of a fail.

    The three enter as ranks among these words, so that a few traps cannot claim a class for themselves.
    """
    paper = paper_features(attributes)
    known = np.column_stack([forecasts @ np.arange(1, 8), forecasts[:, :3].sum(axis=1), forecasts[:, -1]])
    ranks = known.argsort(axis=0, kind="stable").argsort(axis=0)
    weights = np.append(paper.weights, [FORECAST_WEIGHT, 1, 1])
    return Features(np.column_stack([paper.numeric, ranks]), paper.categorical, weights)


def cluster(features: Features, score: np.ndarray, gamma: float = 0.5, seed: int = 0) -> Classes:
    """Three clusters, ranked by their words' mean `score`. `gamma` is the cost of a category that does not match."""
    spread = features.numeric.std(axis=0)
    centre, scale = features.numeric.mean(axis=0), features.weights / np.where(spread > 1e-9, spread, np.inf)
    names, codes = np.unique(features.categorical, return_inverse=True)
    table = np.column_stack([(features.numeric - centre) * scale, codes.reshape(features.categorical.shape)])
    if len(np.unique(table, axis=0)) <= CLASSES:
        raise InputError("Three classes need at least four words with different attributes.")
    model = KPrototypes(CLASSES, gamma=gamma, n_init=4, random_state=seed)
    try:
        found = model.fit_predict(table, categorical=list(range(len(scale), table.shape[1])))
    except ValueError as error:
        raise InputError("These words are too few or too alike to make three classes.") from error
    sizes = np.bincount(found, minlength=CLASSES)
    scores = np.bincount(found, score, CLASSES) / sizes
    order = np.argsort(scores)
    centres = np.array([features.numeric[found == label].mean(axis=0) for label in order])
    prototypes = Features(centres, names[model.cluster_centroids_[order, len(scale) :].astype(int)], scale)
    return Classes(np.argsort(order)[found], sizes[order] / len(found), scores[order], prototypes, gamma)


def forecast_cuts(means: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """The two values of `means` that part these words into classes of the same sizes as `labels`."""
    easy, hard = np.quantile(means, np.cumsum(np.bincount(labels, minlength=CLASSES))[:-1] / len(labels))
    return float(easy), float(hard)


def agreement(labels: np.ndarray, observed: np.ndarray) -> Agreement:
    """How classes compare with the observed difficulty, cut into classes of the same sizes."""
    truth = np.empty(len(labels), int)
    truth[np.argsort(observed, kind="stable")] = np.sort(labels)
    table = np.zeros((CLASSES, CLASSES), int)
    np.add.at(table, (labels, truth), 1)
    return Agreement(float(np.mean(labels == truth)), float(np.mean(np.abs(labels - truth) == 2)), table)


def divergence(labels: np.ndarray, score: np.ndarray) -> np.ndarray:
    """(3, 3): the Kullback-Leibler divergence, in nats, of the row class's score density from the column class's.

    The densities are Gaussian kernel estimates with one bandwidth, by Silverman's rule within classes. Each gets one
    more word's weight spread over the whole range, so that the divergence does not hang on the kernel's far tail.
    A class with no words has NaN.
    """
    members = {label: score[labels == label] for label in np.unique(labels)}
    within = np.sqrt(sum(part.var() * len(part) for part in members.values()) / len(score))
    bandwidth = max(1.06 * within * (len(score) / len(members)) ** -0.2, 1e-6)
    grid = np.linspace(score.min() - 3 * bandwidth, score.max() + 3 * bandwidth, 512)
    densities = np.full((CLASSES, len(grid)), np.nan)
    for label, part in members.items():
        kernels = softmax(-0.5 * ((grid - part[:, None]) / bandwidth) ** 2, axis=1)
        densities[label] = (kernels.sum(axis=0) + 1 / len(grid)) / (len(part) + 1)
    return rel_entr(densities[:, None], densities).sum(axis=2)
