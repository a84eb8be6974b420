"""The words of a game, checked against its colours alone, so that the check says nothing of the day's answer."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from analytics.errors import InputError
from bot.games.wordle.squares import SOLVED

NOT_WORDS = "Give the words you played, five letters each, separated by spaces."
MISFIT = "Those words do not fit the grid's colours. Check their spelling and their order."

_SEPARATORS = re.compile(r"[\s,;/|>!<.-]+")
_WORD = re.compile("[a-z]{5}")


def colours(guess: str, answer: str) -> str:
    """The row that a guess gets, as in `.YG..`."""
    spare = Counter(wanted for letter, wanted in zip(guess, answer, strict=True) if letter != wanted)
    row = ""
    for letter, wanted in zip(guess, answer, strict=True):
        row += "G" if letter == wanted else "Y" if spare[letter] > 0 else "."
        spare[letter] -= letter != wanted
    return row


def read_guesses(text: str, grid: str | None, score: float | None) -> str:
    """Typed words as `Claim.guesses` holds them. The winning word may be left out. No message quotes a word."""
    words = [word for word in _SEPARATORS.split(text.lower()) if word]
    if not words or not all(map(_WORD.fullmatch, words)):
        raise InputError(NOT_WORDS)
    rows = int(score or 6)
    if not rows - (score is not None) <= len(words) <= rows:
        raise InputError(f"That game took {rows} {'guess' if rows == 1 else 'guesses'}. Give one word for each.")
    if not (fit(words, grid.split("/")) if grid else len(words) != score or words[-1] not in words[:-1]):
        raise InputError(MISFIT)
    return " ".join(words)


def fit(words: Sequence[str], rows: Sequence[str]) -> bool:
    """Whether any five letters, taken as the answer, would give these words these rows."""
    played = list(zip(words, rows, strict=False))
    if played[-1][1] == SOLVED:
        return all(colours(word, played[-1][0]) == row for word, row in played)
    needed: Counter[str] = Counter()
    for word, row in played:
        needed |= Counter(letter for letter, colour in zip(word, row, strict=True) if colour != ".")
    greens = [{word[place] for word, row in played if row[place] == "G"} for place in range(5)]
    found = Counter(letter for green in greens for letter in green)
    loose = list((needed - found).elements())
    if any(len(green) > 1 for green in greens) or found.total() + len(loose) > 5:
        return False
    # The letters known only as yellow go in the open places. Any place left holds a letter that nobody played.
    for order in set(permutations(loose + ["?"] * (5 - found.total() - len(loose)))):
        letters = iter(order)
        answer = "".join(min(green) if green else next(letters) for green in greens)
        if all(colours(word, answer) == row for word, row in played):
            return True
    return False
