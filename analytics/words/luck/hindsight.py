"""A better guess, going only by what the player knew when they made theirs."""

import numpy as np

from analytics.words.artifact import shipped
from analytics.words.luck.choices import familiar_words
from analytics.words.luck.colouring import colouring
from analytics.words.luck.plays import Play
from analytics.words.luck.positions import Positions

CLEARLY = 0.25
"""The guesses that a word must be expected to save."""
_FITTING, _PAIRS, _PROBES = 50, 30_000, 1_000
"""The words weighed: the likeliest that fit, and as many other likely ones as make that many pairs with the answers."""
_NEVER_NAMED = (
    "bitch boner chink dildo fagot gypsy honky lynch nazis negro penis porno pussy raped semen slave squaw titty whore"
)


def better_guesses(play: Play) -> list[str | None]:
    """For each row of a game whose words are known. Any opener will do, and hard mode gets a word that fits."""
    words, likely = familiar_words().including(play.guesses or ()), colouring().answers
    polite = ~np.isin(likely, [shipped().rows.get(word, -1) for word in _NEVER_NAMED.split()])
    position, only, found = Positions.start(), np.zeros(1, np.intp), list[str | None]()
    for word, got in zip(play.guesses or (), play.rows, strict=True):
        found.append(None)
        if position.rows and len(found) < play.score and position.sizes[0]:
            probes = np.arange(0 if play.hard else min(_PAIRS // position.sizes[0], _PROBES))
            places = np.concatenate([position.answers[:_FITTING], probes])
            rows = np.append(words.row(word), likely[places[polite[places]]])
            expected = position.expect(np.zeros_like(rows), words.keys[rows])
            if expected[0] - expected.min() >= CLEARLY:
                # Of words that are as good, the first is one that could have won, and the likeliest.
                found[-1] = str(shipped()["words"][rows[np.argmax(expected < expected.min() + 0.02)]])
        position, _ = position.play(only, words.keys[[words.row(word)]], np.array([got]))
    return found
