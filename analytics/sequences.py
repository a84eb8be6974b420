"""The next symbol of a sequence, by averaging over every context tree.

Context-tree weighting (Willems, Shtarkov and Tjalkens, 1995) with a prior learned from the data: the Dirichlet prior
of a leaf, and for each depth the chance that a context needs one more symbol. Chains of fixed order are the special
case where those chances are one and then zero.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, gammaln, log_expit, softmax

from analytics.errors import InputError

MAX_ALPHABET = 256
_CONCENTRATIONS = np.geomspace(0.02, 60, 16)
"""Pseudo-counts per symbol."""
_SPLIT_ODDS = np.array([-7, -4, -2.5, -1.5, -0.7, 0, 0.7, 1.5, 2.5, 4, 7])
"""The log odds of a split that are tried at each depth."""


@dataclass(frozen=True)
class Predictor:
    """Called with the latest symbols, oldest first, it gives each symbol's probability of coming next."""

    letters: dict[str, int]
    depth: int
    memory: float
    """The log Bayes factor for history mattering at all, against independent symbols."""
    children: list[dict[int, int]]
    """For each depth, the node one symbol further back, by `node × (len(letters) + 1) + letter`."""
    known: list[np.ndarray]
    """For each depth and node, the forecast when the history ends there."""
    novel: list[np.ndarray]
    """The same when it goes on with a symbol that was never seen there."""

    def __call__(self, history: Sequence[str]) -> dict[str, float]:
        return dict(zip(self.letters, self.chances(history).tolist(), strict=True))

    def chances(self, history: Sequence[str]) -> np.ndarray:
        """In the order of the alphabet. A symbol outside it hides everything before it."""
        node = level = 0
        for symbol in history[: -self.depth - 1 : -1]:
            if symbol not in self.letters:
                break
            child = self.children[level].get(node * (len(self.letters) + 1) + self.letters[symbol])
            if child is None:
                return self.novel[level][node]
            node, level = child, level + 1
        return self.known[level][node]


@dataclass(frozen=True)
class _Level:
    """The contexts of one length that occur."""

    keys: np.ndarray
    parents: np.ndarray
    counts: np.ndarray
    """Of each next symbol."""


def train_predictor(train: Sequence[str], alphabet: Iterable[str], depth: int = 6) -> Predictor:
    """Learns from `train` how much history, up to `depth` symbols, each context is worth."""
    letters = {letter: code for code, letter in enumerate(dict.fromkeys(alphabet))}
    if not 1 <= len(letters) <= MAX_ALPHABET or depth < 1:
        raise InputError(f"A predictor needs an alphabet of 1 to {MAX_ALPHABET} symbols and a depth of at least 1.")
    if strangers := set(train) - letters.keys():
        raise InputError(f"The training sequence holds {min(strangers)!r}, which is not in the alphabet.")
    size = len(letters)
    if not len(train):
        even = [np.full((1, size), 1 / size)]
        return Predictor(letters, depth, 0.0, [{}], even, even)
    levels = _levels(np.array([letters[symbol] for symbol in train]), size, depth)

    # A leaf's prior is centred on equal shares, or on the symbols' overall shares.
    overall = (levels[0].counts[0] + 1) / (len(train) + size)
    priors = np.concatenate([np.outer(_CONCENTRATIONS, centre) for centre in (np.ones(size), size * overall)])
    leaves = [_evidence(level.counts, priors) for level in levels]
    # The overall shares were read off the same data, and pay for that as BIC would have it.
    handicap = np.repeat([0, (size - 1) / 2 * np.log(len(train))], len(_CONCENTRATIONS))
    choice, odds = _learn_prior(levels, leaves, handicap)

    leaf = [evidence[choice] for evidence in leaves]
    split = _split_evidence(levels, leaf, odds)
    stops = [expit(here - below - tilt) for here, below, tilt in zip(leaf, split, odds, strict=False)]
    known, novel = _forecasts(levels, [*stops, np.ones(len(leaf[-1]))], priors[choice])
    children = [dict(zip(level.keys.tolist(), range(len(level.keys)), strict=True)) for level in levels[1:]]
    memory = split[0][0] - handicap[choice] - (leaves[0][:, 0] - handicap).max()
    return Predictor(letters, depth, float(memory), children, known, novel)


def _levels(codes: np.ndarray, size: int, depth: int) -> list[_Level]:
    """What precedes the first symbol is a letter of its own, which no history holds."""
    padded = np.concatenate([np.full(depth, size), codes])
    nodes, keys, levels = np.zeros_like(codes), np.zeros(1, np.int64), []
    for back in range(depth + 1):
        if back:
            longer = nodes * (size + 1) + padded[depth - back : -back]
            occurs = np.bincount(longer) > 0
            keys, nodes = np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[longer]
        counts = np.bincount(nodes * size + codes, minlength=len(keys) * size).reshape(-1, size)
        levels.append(_Level(keys, keys // (size + 1), counts))
    return levels


def _evidence(counts: np.ndarray, priors: np.ndarray) -> np.ndarray:
    """The Dirichlet-multinomial log evidence, priors by contexts. Each distinct count is worked out once."""
    size = counts.shape[1]
    nodes, symbols = np.nonzero(counts)
    cells, cell = np.unique(counts[nodes, symbols] * size + symbols, return_inverse=True)
    totals, total = np.unique(counts.sum(axis=1), return_inverse=True)
    pseudo, weight = priors.T[cells % size], priors.sum(axis=1)
    gains = gammaln(pseudo + cells[:, None] // size) - gammaln(pseudo)
    costs = gammaln(weight + totals[:, None]) - gammaln(weight)
    return (np.add.reduceat(gains[cell], np.flatnonzero(np.diff(nodes, prepend=-1))) - costs[total]).T


def _mix(leaf: np.ndarray, split: np.ndarray, odds: np.ndarray) -> np.ndarray:
    return np.logaddexp(leaf - odds, split) + log_expit(odds)


def _gather(level: _Level, evidence: np.ndarray) -> np.ndarray:
    """Adds up the evidence of each parent's children, along the last axis."""
    return np.add.reduceat(evidence, np.flatnonzero(np.diff(level.parents, prepend=-1)), axis=-1)


def _split_evidence(levels: list[_Level], leaves: list[np.ndarray], odds: np.ndarray) -> list[np.ndarray]:
    """For each depth but the last, each context's evidence if it is split, over all the trees below it."""
    split = [_gather(levels[-1], leaves[-1])]
    for depth in range(len(levels) - 2, 0, -1):
        split.insert(0, _gather(levels[depth], _mix(leaves[depth], split[0], odds[depth])))
    return split


def _learn_prior(levels: list[_Level], leaves: list[np.ndarray], handicap: np.ndarray) -> tuple[int, np.ndarray]:
    """Empirical Bayes by turns, from the better of even odds and the best fixed order."""
    depth = len(levels) - 1

    def best_leaf_prior(odds: np.ndarray) -> tuple[float, int]:
        whole = _mix(leaves[0], _split_evidence(levels, leaves, odds)[0], odds[0])[:, 0] - handicap
        return whole.max(), int(whole.argmax())

    order = np.argmax([(leaf.sum(axis=1) - handicap).max() for leaf in leaves])
    starts = np.zeros(depth), np.append(0, np.where(np.arange(1, depth) < order, 4.0, -4.0))
    (_, choice), odds = max(((best_leaf_prior(odds), odds) for odds in starts), key=lambda start: start[0])
    for _ in range(2):
        leaf = [evidence[choice] for evidence in leaves]
        below = leaf[-1]
        # The root keeps even odds: it is a single node, so nothing else could teach it.
        for level in range(depth - 1, 0, -1):
            split = _gather(levels[level + 1], below)
            trials = _mix(leaf[level], split, _SPLIT_ODDS[:, None])
            for above in range(level - 1, -1, -1):
                trials = _mix(leaf[above], _gather(levels[above + 1], trials), odds[above])
            odds[level] = softmax(trials[:, 0]) @ _SPLIT_ODDS
            below = _mix(leaf[level], split, odds[level])
        _, choice = best_leaf_prior(odds)
    return choice, odds


def _forecasts(
    levels: list[_Level], stops: list[np.ndarray], prior: np.ndarray
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Walks down the tree, giving each context on the way its posterior chance of being the leaf."""
    known, novel = [], []
    settled, open_share = np.zeros((1, len(prior))), np.ones((1, 1))
    for level, stop in zip(levels, stops, strict=True):
        settled, open_share = settled[level.parents], open_share[level.parents]
        own = (level.counts + prior) / (level.counts.sum(axis=1, keepdims=True) + prior.sum())
        known.append(settled + open_share * own)
        settled, open_share = settled + open_share * stop[:, None] * own, open_share * (1 - stop[:, None])
        novel.append(settled + open_share * prior / prior.sum())
    return known, novel
