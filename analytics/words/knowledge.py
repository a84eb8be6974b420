"""What a player knows, as a set of yes-or-no facts about the answer.

A word is ten facts: five of place ("the third letter is U") and five of content ("it has an E", "it has a second E").
The colours of a guess say exactly which of its ten facts are true of the answer. So knowledge is the set of facts
tested so far, and a word still fits when it agrees with the answer on each. Sets of words are kept as bits.
"""

from dataclasses import dataclass

import numpy as np

from analytics.words.feedback import LENGTH, LETTERS

# Facts are numbered: places, then first, second and third copies of each letter, then one that says nothing.
PLACES = LENGTH * LETTERS
COPIES = 3
NOTHING = PLACES + COPIES * LETTERS
FACTS = NOTHING + 1
HAS_LETTER = slice(PLACES, PLACES + LETTERS)
BITS = 64


def facts_of(letters: np.ndarray) -> np.ndarray:
    """The ten facts of each encoded word, as a (10, n) array."""
    letters = letters.T.astype(np.intp)
    copy = np.array([(letters[:place] == letters[place]).sum(axis=0) for place in range(LENGTH)])
    content = np.where(copy < COPIES, PLACES + copy * LETTERS + letters, NOTHING)
    return np.concatenate([np.arange(LENGTH)[:, None] * LETTERS + letters, content])


def pack(members: np.ndarray) -> np.ndarray:
    """Rows of booleans, one for each word, as rows of bits."""
    padding = np.zeros((*members.shape[:-1], -members.shape[-1] % BITS), bool)
    return np.packbits(np.concatenate([members, padding], axis=-1), axis=-1, bitorder="little").view(np.uint64)


def unpack(sets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The row and the word of every bit that is set, row by row."""
    sets = sets.view(np.uint8)
    occupied = np.flatnonzero(sets != 0)
    bits = np.flatnonzero(np.unpackbits(sets.ravel()[occupied], bitorder="little").view(bool))
    row, byte = np.divmod(occupied, sets.shape[1])
    which = bits >> 3
    return row[which], (byte << 3)[which] + (bits & 7)


def holders_of(facts: np.ndarray) -> np.ndarray:
    """For each fact, the set of words of which it is true."""
    holds = np.zeros((FACTS, facts.shape[1]), bool)
    holds[facts, np.arange(facts.shape[1])] = True
    holds[NOTHING] = False
    return pack(holds)


@dataclass(frozen=True)
class Knowledge:
    """Many states of knowledge, one to a row."""

    tested: np.ndarray
    """Which facts a guess has tested."""
    ruled_out: np.ndarray
    """The words that contradict a clue."""
    far_out: np.ndarray
    """The words that contradict two clues, or drop a green."""


class Puzzle:
    """One answer, and what each guess reveals of it."""

    def __init__(self, facts: np.ndarray, holders: np.ndarray, answer: int) -> None:
        self.facts, self.answer = facts, answer
        self.true = np.zeros(FACTS, bool)
        self.true[facts[:, answer]] = True
        self.true[NOTHING] = False
        self.dissenters = np.where(self.true[:, None], ~holders, holders)
        # A grey letter is one clue, however many of its places and copies were tried.
        self.is_clue = np.append(np.tile(self.true[HAS_LETTER], LENGTH + COPIES), False)
        self.is_clue[HAS_LETTER] = True

    def start(self) -> Knowledge:
        nobody = np.zeros((1, self.dissenters.shape[1]), np.uint64)
        return Knowledge(np.zeros((1, FACTS), bool), nobody, nobody)

    def would_fit(self, before: Knowledge, states: np.ndarray, guesses: np.ndarray, words: int) -> np.ndarray:
        """Which of the first `words` would still fit if each of the `states`, rows of `before`, played its guess."""
        dissenters = np.ascontiguousarray(self.dissenters[:, : words // BITS])
        contradicted = before.ruled_out[:, : words // BITS].take(states, axis=0)
        for fact in self.facts.take(guesses, axis=1):
            contradicted |= dissenters.take(fact, axis=0)
        return ~contradicted

    def learn(self, before: Knowledge, states: np.ndarray, guesses: np.ndarray) -> Knowledge:
        """What is known once each of the `states`, rows of `before`, has played its guess."""
        tested, ruled_out, far_out = before.tested[states], before.ruled_out[states], before.far_out[states]
        rows = np.arange(len(states))
        for number, fact in enumerate(self.facts[:, guesses]):
            dissenters = self.dissenters[np.where(self.is_clue[fact] & ~tested[rows, fact], fact, NOTHING)]
            if number < LENGTH:
                green = self.true[fact]
                far_out[green] |= dissenters[green]
            far_out |= ruled_out & dissenters
            ruled_out |= dissenters
            tested[rows, fact] = True
        return Knowledge(tested, ruled_out, far_out)
