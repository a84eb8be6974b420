"""How a day's fit to the record changes with each habit: the chain, retraced from the last round to the first.

Every guess earns a credit, positive where people played that word more than the chain did. A choice is worth its own
credit and that of the states which followed from it, and the gradient of a logit is a choice's worth less its fair
part of the worth of all its alternatives (Williams, 1992).
"""

from dataclasses import dataclass

import numpy as np

from analytics.words.knowledge import HAS_LETTER
from analytics.words.play import (
    COMMON,
    FITTING,
    GIVE_UP,
    GROUPS,
    KINDS,
    LOOK_UP,
    MENUS,
    MODES,
    PROBE,
    SLIP,
    TURNS,
    Day,
    Game,
    Habits,
    Turn,
)
from analytics.words.training.evidence import Evidence

LEAN = 0.15
"""The observed share's part in the divisor of a credit, which bounds the credit."""
ELASTICITY = 0.7
"""About how far a word's log share moves with its appeal."""
OUTCOME_WEIGHT = 2.0
"""How much more the day's scores count than its wrong guesses."""
FLOOR = np.array([[3e-4], [4e-5]], np.float32)
"""By mode, the share of players below which a count is mostly sampling noise."""


@dataclass(frozen=True)
class Slopes:
    """The gradient for the fields of `Habits` of the same names. That for `openers` is by their logarithms."""

    openers: np.ndarray
    appeal: np.ndarray
    taste: np.ndarray
    gate: np.ndarray
    hint: np.ndarray
    excess: np.ndarray
    """The gradient for appeal from each word's own published counts alone."""
    curvature: np.ndarray
    """How much the day can say about each appeal."""


def retrace(game: Game, habits: Habits, day: Day, evidence: Evidence) -> Slopes:
    appeal, curvature = np.zeros_like(habits.appeal), np.zeros_like(habits.appeal)
    excess = np.zeros_like(appeal)
    taste, gate = np.zeros_like(habits.taste), np.zeros_like(habits.gate)
    ends = OUTCOME_WEIGHT * _credit(evidence.outcomes, (day.outcomes @ MODES).T)
    size = habits.appeal.shape[-1]
    later = np.zeros((KINDS, 0), np.float32)
    for number in reversed(range(TURNS)):
        turn = day.turns[number]
        by_mode = MODES.T @ turn.flow[:MENUS]
        played = _played(game.probes[number], turn, by_mode, size)
        expected = played.sum(axis=0)
        observed, seen_share = _observed(evidence, number + 1, expected)
        credit = _credit(observed, expected)
        credit[:, evidence.answer] = _credit(evidence.outcomes[:, [number + 1]], expected[:, [evidence.answer]])[:, 0]
        excess[number] = (played * credit).sum(axis=1)
        credit += ends[:, [-1]] if number == TURNS - 1 else 0
        credit[:, evidence.answer] = ends[:, number + 1]
        sensitivity = expected * (observed + FLOOR) / (LEAN * observed + (1 - LEAN) * expected + FLOOR) ** 2
        curvature[number] = (played * (ELASTICITY * seen_share * sensitivity)).sum(axis=1)

        worth = np.zeros_like(turn.flow)
        worth[LOOK_UP] = turn.flow[LOOK_UP] * (MODES @ ends[:, [number + 1]])
        worth[GIVE_UP] = turn.flow[GIVE_UP] * (MODES @ ends[:, [-1]])
        offers = []
        for move, menu in enumerate(turn.menus):
            offer = np.zeros_like(menu.chance)
            for mode in range(1 if move == PROBE else 2):
                earned = menu.chance * credit[mode].take(menu.words)
                worth[move] += turn.flow[move] * MODES[:, [mode]] * menu.by_state(earned)
                offer += earned * menu.each(by_mode[move, mode])
            if turn.followed:
                followed = turn.followed[move]
                inherited, later = later[:, : len(followed)], later[:, len(followed) :]
                np.add.at(offer, followed, inherited.sum(axis=0))
                np.add.at(worth[move].T, menu.owners(followed), inherited.T)
            offers.append(offer)
        later = worth.sum(axis=0)

        move_slope = worth - turn.moves * later
        gate[number] = np.tensordot(turn.sights, move_slope, (1, 2))
        # The gate looks at the total weight of three menus, so appeal also acts through it.
        seen = np.tensordot(habits.gate[number, 1:5], move_slope, 2) / 2
        recalled = turn.recall.each(seen[0] + seen[1] * (turn.recall.log_weight < 0)) * turn.recall.chance
        appeal[number, COMMON] = np.bincount(turn.recall.words, recalled, size)
        through_gate = {SLIP: seen[2], PROBE: seen[3]}
        for move, (menu, offer) in enumerate(zip(turn.menus, offers, strict=True)):
            slope = offer + menu.chance * menu.each(through_gate.get(move, 0) - worth[move].sum(axis=0))
            if move == PROBE:
                slope = slope.reshape(len(menu.sizes), -1)
                appeal[number, move, game.probes[number]] = slope.sum(axis=0)
                by_letter = slope @ game.probe_letters[number].T
                taste[number, move, :, 1] = (turn.cues[:, :, HAS_LETTER] * by_letter).sum(axis=(1, 2))
            else:
                appeal[number, move] += np.bincount(menu.words, slope, size)
                by_fact = np.einsum("csf,sf->cf", turn.cues, menu.by_fact(slope))
                taste[number, move] = np.transpose([by_fact[:, facts].sum(axis=1) for facts in GROUPS])
    openers = np.zeros_like(habits.openers)
    openers[day.openers] = later.T
    hint = appeal[:, FITTING, evidence.answer].sum(axis=1)
    return Slopes(openers, appeal, taste, gate, hint, excess, curvature)


def _credit(observed: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """The Poisson score (observed / expected - 1), made symmetric and bounded so that no one word can dominate."""
    return ((observed - expected) / (LEAN * observed + (1 - LEAN) * expected + FLOOR)).astype(np.float32)


def _played(probes: np.ndarray, turn: Turn, by_mode: np.ndarray, size: int) -> np.ndarray:
    """(menus, modes, words): the share of all players who play each word this round."""
    played = np.zeros((MENUS, 2, size), np.float32)
    for move, menu in enumerate(turn.menus):
        if move == PROBE:
            played[move][:, probes] = by_mode[move] @ menu.chance.reshape(len(menu.sizes), -1)
        else:
            for mode, players in enumerate(by_mode[move]):
                played[move, mode] = np.bincount(menu.words, menu.chance * menu.each(players), size)
    return played


def _observed(evidence: Evidence, round_number: int, expected: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The shares, and how far each was seen. An unlisted word is as the chain expects, up to the list's last count."""
    excess = expected / evidence.ceiling[round_number, :, None].astype(np.float32)
    excess *= excess * excess
    observed, seen = expected / np.cbrt(1 + excess), excess / (1 + excess)
    rounds, modes, words = evidence.listed
    now = rounds == round_number
    observed[modes[now], words[now]] = evidence.shares[now]
    seen[modes[now], words[now]] = seen[:, evidence.answer] = 1
    observed[:, [evidence.answer, -1]] = expected[:, [evidence.answer, -1]]
    return observed, seen
