from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.words import play, vocabulary
from analytics.words.feedback import encode, patterns
from analytics.words.knowledge import Puzzle, facts_of, holders_of, unpack
from analytics.words.sampling import thin

WORDS = st.text("abce", min_size=5, max_size=5)


def colours(guess, answer):
    """The rule as it is told to a new player."""
    spare = Counter(have for have, tried in zip(answer, guess, strict=True) if have != tried)
    row = []
    for have, tried in zip(answer, guess, strict=True):
        row.append(2 if have == tried else int(spare[tried] > 0))
        spare[tried] -= row[-1] == 1
    return sum(colour * 3**place for place, colour in enumerate(row))


@settings(derandomize=True, deadline=None)
@given(WORDS, WORDS)
def test_colours_follow_the_rule_for_repeated_letters(guess, answer):
    assert patterns(encode([guess]), encode([answer]))[0, 0] == colours(guess, answer)


@pytest.mark.parametrize(
    ("answer", "guesses"), [("eerie", "stare geese"), ("mamma", "adieu madam"), ("wound", "crane")]
)
def test_knowledge_rules_out_exactly_the_words_that_would_colour_differently(answer, guesses):
    words = vocabulary().words
    facts = facts_of(encode(words))
    puzzle = Puzzle(facts, holders_of(facts), words.index(answer))
    known = puzzle.start()
    for guess in guesses.split():
        known = puzzle.learn(known, np.array([0]), np.array([words.index(guess)]))
    different = [any(colours(guess, word) != colours(guess, answer) for guess in guesses.split()) for word in words]
    assert [row for row in unpack(known.ruled_out)[1] if row < len(words)] == np.flatnonzero(different).tolist()


def test_thinning_is_unbiased():
    rng, shares, total = np.random.default_rng(0), np.array([0.5, 0.2, 0.1, 0.1, 0.05, 0.03, 0.02]), np.zeros(7)
    for _ in range(4000):
        chosen, boost = thin(shares, 4, rng)
        total[chosen] += shares[chosen] * boost
    assert total / 4000 == pytest.approx(shares, abs=0.006)


def test_guessing_at_random_in_a_trap_has_its_closed_form():
    """After an opener that tells nothing, each of eight words is as likely to be found at any of eight guesses."""
    words = ["jazzy", *(start + "ound" for start in "bfhmprsw")]
    appeal = np.zeros((play.TURNS, play.MENUS, len(words) + 1), np.float32)
    gate = np.zeros((play.TURNS, play.SIGHTS, play.MOVES, play.KINDS), np.float32)
    gate[:, 0, play.COMMON] = 40
    openers = np.zeros((len(words) + 1, play.KINDS), np.float32)
    openers[0] = 1 / play.KINDS
    taste = np.zeros((play.TURNS, play.MENUS, play.CUES, 3), np.float32)
    habits = play.Habits(openers, appeal, taste, gate, np.zeros(play.TURNS), np.zeros(()))
    day = play.Game(encode(words), appeal).play(habits, 3, np.random.default_rng(0), effort=30)
    assert day.outcomes.sum(axis=1) == pytest.approx(np.array([0, 1, 1, 1, 1, 1, 3]) / 8, abs=1e-3)
