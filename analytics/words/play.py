"""A day's play as a Markov chain over what the player knows.

Each turn is a nested logit (McFadden, 1978). The player first picks a move, by their kind and by how the board looks,
and then a word from that move's menu, by the word's appeal and by what its letters would test. The chain is followed
with a few hundred weighted states a round: likely ones exactly, the rest by systematic sampling (Fearnhead and
Clifford, 2003). The chance of the answer is summed over every state and never sampled.
"""

from dataclasses import dataclass

import numpy as np

from analytics.words.feedback import LENGTH, LETTERS
from analytics.words.knowledge import (
    FACTS,
    HAS_LETTER,
    NOTHING,
    PLACES,
    Knowledge,
    Puzzle,
    facts_of,
    holders_of,
    pack,
    unpack,
)
from analytics.words.menus import Menu, offer
from analytics.words.sampling import spread, thin
from analytics.words.spelling import VOWELS, letter_counts

# The moves: a fitting word that comes to mind, one chosen for its letters, one found by shuffling letters about, a word
# that overlooks one clue, a word played only to test letters, looking the answer up, and giving up. Five have menus.
COMMON, SHARP, TINKER, SLIP, PROBE, LOOK_UP, GIVE_UP = range(7)
MENUS, MOVES = 5, 7
FITTING = [COMMON, SHARP, TINKER]
TURNS = 5
"""Guesses two to six; the opener is not a choice made from clues."""
HARD_MODE = np.array([False, False, False, False, True, True])
"""The kinds of player, and which of them play in hard mode."""
KINDS = len(HARD_MODE)
MODES = np.array([~HARD_MODE, HARD_MODE], np.float32).T
CUES, SIGHTS = 4, 14
GROUPS = (slice(PLACES), HAS_LETTER, slice(HAS_LETTER.stop, FACTS))
"""The facts about places, about letters and about repeats."""

STATES = (140, 360, 300, 160, 80)
# Early menus are long and their rare words weigh next to nothing, so only this many of the most appealing are offered.
FIT_REACH = (4000, 7000, None, None, None)
SLIP_REACH = (1200, 2500, 5000, None, None)
PROBE_REACH = (500, 400, 250, 120, 60)
OVERDRAW = 6
"""How many times more guesses are drawn than are followed, so that those followed can be spread evenly."""
RIVALS = 3072
"""How many of the commonest words are counted to judge how far a guess has got."""


@dataclass(frozen=True)
class Habits:
    """How people play. Arrays over words end with one more entry: any guess from outside the vocabulary."""

    openers: np.ndarray
    """(words, kinds): the share of all players who are of this kind and open with this word."""
    appeal: np.ndarray
    """(turns, menus, words): how readily a word comes to mind, as a log weight."""
    taste: np.ndarray
    """(turns, menus, cues, fact groups): what a word gains from each of its facts."""
    gate: np.ndarray
    """(turns, sights, moves, kinds): from the look of the board to the log odds of each move."""
    hint: np.ndarray
    """(turns,): the extra appeal of the answer itself, from hints picked up during the day."""
    peek: np.ndarray
    """(): the share of players who know the answer before they start."""


@dataclass(frozen=True)
class Turn:
    """One round of the chain, with all that fitting needs to retrace it."""

    cues: np.ndarray
    sights: np.ndarray
    recall: Menu
    menus: list[Menu]
    moves: np.ndarray
    """(moves, kinds, states): the chance of each move."""
    flow: np.ndarray
    """(moves, kinds, states): the share of all players who make it."""
    followed: list[np.ndarray]
    """For each menu, the offers that became the next round's states."""


@dataclass(frozen=True)
class Day:
    outcomes: np.ndarray
    """(7, kinds): the share of all players who are of each kind and score 1 to 6 or X."""
    openers: np.ndarray
    turns: list[Turn]


class Game:
    """A vocabulary, commonest words first, ready to be played. `appeal` decides which are within reach of the menus."""

    def __init__(self, letters: np.ndarray, appeal: np.ndarray) -> None:
        self.facts = np.column_stack([facts_of(letters), np.full(2 * LENGTH, NOTHING)])
        self.holders = holders_of(self.facts)
        self.stray = len(letters)
        self.fit_reach = [self._set(_best(appeal[turn, SHARP], FIT_REACH[turn])) for turn in range(TURNS)]
        self.slip_reach = [self._set(_best(appeal[turn, SLIP], SLIP_REACH[turn])) for turn in range(TURNS)]
        self.probes = [_best(appeal[turn, PROBE], PROBE_REACH[turn]) for turn in range(TURNS)]
        self.probe_letters = [(letter_counts(letters[words]).T > 0).astype(np.float32) for words in self.probes]

    def _set(self, words: np.ndarray | int) -> np.ndarray:
        members = np.zeros(self.stray + 1, bool)
        members[words] = True
        return pack(members)

    def play(self, habits: Habits, answer: int, rng: np.random.Generator, effort: float = 1) -> Day:
        """Follow everyone through a day. `effort` scales the number of states followed."""
        puzzle = Puzzle(self.facts, self.holders, answer)
        everyone = habits.openers.sum(axis=0)
        outcomes = [habits.peek * everyone + (1 - habits.peek) * habits.openers[answer]]
        shares = habits.openers @ np.ones(KINDS, np.float32)
        shares[answer] = 0
        openers, boost = thin(shares, STATES[0] * effort * OVERDRAW, rng)
        at_start = np.zeros_like(openers)
        fitting = puzzle.would_fit(puzzle.start(), at_start, openers, RIVALS)
        kept, further = spread(shares[openers] * boost, fitting, STATES[0] * effort, rng)
        openers = openers[kept]
        weight = habits.openers[openers].T * boost[kept] * further
        knowledge = puzzle.learn(puzzle.start(), at_start[kept], openers)
        playing = everyone - outcomes[0]
        turns = []
        for number in range(TURNS):
            # Sampling keeps each kind's total only on average; this keeps it exactly.
            weight *= (playing / weight.sum(axis=1).clip(1e-30))[:, None]
            cues, sights, recall, menus = self._survey(habits, number, puzzle, knowledge, answer)
            moves = _choose_moves(habits.gate[number], sights)
            flow = moves * weight
            solved = flow[LOOK_UP].sum(axis=1)
            for move, menu in enumerate(menus):
                hits = np.flatnonzero(menu.words == answer)
                solved += flow[move][:, menu.owners(hits)] @ menu.chance[hits]
            outcomes.append(solved)
            playing = (playing - solved - flow[GIVE_UP].sum(axis=1)).clip(0)
            followed: list[np.ndarray] = []
            if number + 1 < TURNS:
                followed, weight, knowledge = _advance(puzzle, knowledge, menus, flow, STATES[number + 1] * effort, rng)
            turns.append(Turn(cues, sights, recall, menus, moves, flow, followed))
        outcomes.append((everyone - np.sum(outcomes, axis=0)).clip(1e-7))
        return Day(np.array(outcomes, float), openers, turns)

    def _survey(
        self, habits: Habits, turn: int, puzzle: Puzzle, knowledge: Knowledge, answer: int
    ) -> tuple[np.ndarray, np.ndarray, Menu, list[Menu]]:
        """What each state offers: cues to the worth of each fact, the look of the board, and the menus."""
        count = len(knowledge.tested)
        appeal = habits.appeal[turn].copy()
        appeal[FITTING, answer] += habits.hint[turn]
        fits = self._offers(~knowledge.ruled_out & (self.fit_reach[turn] | self._set(answer)))
        slips = self._offers(knowledge.ruled_out & ~knowledge.far_out & self.slip_reach[turn] | self._set(self.stray))

        sizes, words, cells = fits
        recall = offer(sizes, words, appeal[COMMON, words], cells)
        likely = recall.by_fact(recall.chance)
        confirmed, refuted = knowledge.tested & puzzle.true, knowledge.tested & ~puzzle.true
        cues = np.array([likely * (1 - likely), np.sqrt(likely) * ~confirmed, confirmed, refuted], np.float32)
        cues[:, :, NOTHING] = 0
        taste = habits.taste[turn]
        worth = np.concatenate(
            [np.tensordot(taste[:, :, k], cues[:, :, facts], 1) for k, facts in enumerate(GROUPS)], 2
        )

        menus = [
            offer(sizes, words, appeal[move, words] + worth[move].ravel().take(cells).sum(axis=0), cells)
            for move, (sizes, words, cells) in ((COMMON, fits), (SHARP, fits), (TINKER, fits), (SLIP, slips))
        ]
        probes = self.probes[turn]
        probing = appeal[PROBE, probes] + worth[PROBE, :, HAS_LETTER] @ self.probe_letters[turn]
        menus.append(offer(np.full(count, len(probes)), np.tile(probes, count), probing.ravel()))
        return cues, _sights(recall, menus, confirmed), recall, menus

    def _offers(self, sets: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        states, words = unpack(sets)
        cells = self.facts.take(words, axis=1)
        cells += states * FACTS
        return np.bincount(states), words, cells


def _advance(
    puzzle: Puzzle, knowledge: Knowledge, menus: list[Menu], flow: np.ndarray, count: float, rng: np.random.Generator
) -> tuple[list[np.ndarray], np.ndarray, Knowledge]:
    """About `count` wrong guesses to follow: their places in the menus, their weights by kind, what they show."""
    drawn = []
    players = flow[:MENUS].sum(axis=1)
    misses = [menu.chance * menu.each(players[k]) * (menu.words != puzzle.answer) for k, menu in enumerate(menus)]
    totals = np.array([part.sum() for part in misses])
    for move, menu in enumerate(menus):
        offers, boost = thin(misses[move], count * OVERDRAW * totals[move] / totals.sum(), rng)
        part = (np.full(len(offers), move), offers, menu.owners(offers), menu.words[offers])
        drawn.append((*part, menu.chance[offers] * boost))
    moves, offers, states, guesses, chance = map(np.concatenate, zip(*drawn, strict=True))
    fitting = puzzle.would_fit(knowledge, states, guesses, RIVALS)
    kept, boost = spread(players[moves, states] * chance, fitting, count, rng)
    moves, offers, states = moves[kept], offers[kept], states[kept]
    weight = flow[moves, :, states].T * chance[kept] * boost
    return [offers[moves == move] for move in range(MENUS)], weight, puzzle.learn(knowledge, states, guesses[kept])


def _best(appeal: np.ndarray, count: int | None) -> np.ndarray:
    return np.argsort(-appeal[:-1], kind="stable")[:count]


def _sights(recall: Menu, menus: list[Menu], confirmed: np.ndarray) -> np.ndarray:
    """(sights, states): how readily words come to mind, how many compete, and what has been found."""
    rivals = -np.log(recall.by_state(recall.chance**2))
    greens = confirmed[:, :PLACES].sum(axis=1)
    found = confirmed[:, PLACES:].sum(axis=1)
    return np.array(
        [
            np.ones(len(greens)),
            recall.log_weight / 2,
            np.minimum(recall.log_weight, 0) / 2,
            menus[SLIP].log_weight / 2,
            menus[PROBE].log_weight / 2,
            rivals / 2,
            np.minimum(rivals, 1.2),
            greens / 2 - 1,
            (found - greens) / 2,
            greens >= 3,
            greens >= 4,
            found <= 1,
            confirmed[:, :LETTERS].any(axis=1),
            confirmed[:, PLACES + VOWELS].any(axis=1),
        ],
        np.float32,
    )


def _choose_moves(gate: np.ndarray, sights: np.ndarray) -> np.ndarray:
    utility = np.tensordot(gate, sights, (0, 0))
    odds = np.exp((utility - utility.max(axis=0)).clip(-30))
    odds[PROBE, HARD_MODE] = 0
    return odds / odds.sum(axis=0)
