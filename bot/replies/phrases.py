"""Wording that the contest's replies share."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date

from bot.core.players import Player
from bot.core.wording import listing
from bot.figures.tallies import widest_scope
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.replies import names
from bot.results.group import Group

MOST_WORDS = 60
Style = Callable[[Player], str]


def fitted(headline: str, lines: Iterable[str]) -> tuple[str, list[str]]:
    """A reply's text from those of `lines` that fit, the earlier first, and the lines left for its Details."""
    kept, left, room = [headline], [], MOST_WORDS - len(headline.split())
    for line in filter(None, lines):
        if (words := len(line.split())) <= room:
            kept.append(line)
            room -= words
        else:
            left.append(line)
    return "\n".join(kept), left


def some(first: Sequence[str], of: int, room: int) -> str:
    """`A, B and 12 more`, from the first few `of` a number of items, in about `room` characters."""
    shown = list(first)
    if len(shown) == of and sum(map(len, shown)) + 2 * of <= room + len(" and 1 more"):
        return listing(shown, room=2000)
    while len(shown) > 1 and sum(map(len, shown)) + 2 * len(shown) > room:
        shown.pop()
    return listing([*shown, *[f"{of - len(shown):,} more"] * (of > len(shown))], room=2000)


def who(group: Group, players: Sequence[int], style: Style = names.written, room: int = 32) -> str:
    """At most four of them by name, or all five."""
    first = players if len(players) == 5 else players[:4]
    return some([style(group.players[player]) for player in first], len(players), room + 6)


def short(player: Player) -> str:
    """For a picture's narrow places."""
    return names.drawn(player, 16)


def number(points: float, signed: bool = False) -> str:
    """`12`, `12.5`, and against par `+3` or `-1`."""
    return f"{points:{'+' if signed and points else ''},.2f}".rstrip("0").rstrip(".")


def weekday(day: date, today: date) -> str:
    """`Sunday 3 January`, with the year if it is not a recent day."""
    return f"{day:%A} {day.day} {day:%B}{f' {day.year}' * ((today - day).days > 300)}"


def name_of(game: Game | None) -> str:
    return game.name if game else "All games"


def where(group: Group, game: Game | None) -> str:
    """Ends a sentence with the game, unless the server has no other."""
    if game is None:
        return " across all games"
    return "" if game is widest_scope(group) else f" in {game.name}"


def how_to_play(group: Group, game: Game | None) -> str:
    """What to post to be counted, in a game that the server plays."""
    game = game or widest_scope(group)
    if game is None:
        return "Paste the share of any daily puzzle here to be counted."
    if game is WORDLE and len(group.recaps.puzzles):
        return "Play in the Wordle app here, or paste your share, to be counted."
    return game.example or f"Paste your {game.name} share here to be counted."
