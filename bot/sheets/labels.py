"""The games that a heading, a title or the name of a worksheet or file speaks of."""

from itertools import combinations

from bot.games.description import Game
from bot.sheets import cells
from bot.sheets.headings import words_of

SCORE_WORDS = {"score", "scores", "guess", "guesses", "round", "rounds", "row", "rows", "tries", "attempts", "turns"}
_LABEL_WORDS = SCORE_WORDS | {"results", "result", "times", "time", "log", "stats", "my", "our", "history", "data"}


def game_in(label: str) -> Game | None:
    """The game that a heading, a worksheet or a file is named for, as in `Connections scores 2025`."""
    return cells.game_of(" ".join(word for word in words_of(label) if word not in _LABEL_WORDS))[0]


def games_among(label: str) -> set[Game]:
    """Those named anywhere in it, as in `Family Connections league`. `NYT Mini crossword` names one."""
    words, found, taken = words_of(label)[:12], set(), set[int]()
    for start, end in sorted(combinations(range(len(words) + 1), 2), key=lambda span: span[0] - span[1]):
        if taken.isdisjoint(range(start, end)) and (game := cells.game_of(" ".join(words[start:end]))[0]):
            found.add(game)
            taken.update(range(start, end))
    return found
