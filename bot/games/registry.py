"""Every game that is tracked."""

from datetime import date

from analytics.errors import InputError
from analytics.scales import Scale
from bot.core.claims import series_key
from bot.games.calendars import Calendar
from bot.games.description import Game

WORDLE = Game(
    "wordle",
    "Wordle",
    Calendar(date(2021, 6, 19), 0),
    Scale("steps", 1, 6, can_fail=True),
    ("guess", "guesses"),
    lambda *_: (),
    tiles={".": "grey", "Y": "yellow", "G": "green"},
    out_of=6,
)
CROSSWORD = Game(
    "crossword",
    "Crossword",
    Calendar(date(1900, 1, 1), None),
    Scale("unsolved", 0, 1000),
    ("clue unsolved", "clues unsolved"),
    lambda *_: (),
    example="Post a line such as `Guardian 29,412: 3 missed`, or use `/crossword log`.",
)

GAMES: dict[str, Game] = {game.key: game for game in (WORDLE, CROSSWORD)}
"""By key, in the order in which they are listed to members."""


def game_named(text: str) -> Game:
    """By its key or its name, in any letter case."""
    for game in GAMES.values():
        if series_key(text) in (series_key(game.key), series_key(game.name)):
            return game
    raise InputError("That is not a game I track. Pick one of those that the option suggests.")
