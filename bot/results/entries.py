"""One player's results one by one, for `/results` and `/remove`. These run in a worker and return plain values."""

from datetime import date

import numpy as np

from bot.core.claims import Claim
from bot.core.periods import Period
from bot.core.players import Player
from bot.games.registry import GAMES, WORDLE
from bot.results.group import Group
from bot.results.series import submitted
from bot.store.entries import Entry


def usual_game(group: Group) -> str:
    return group.game(None).key


def page(group: Group, user: Player, game: str | None, until: date, start: int, size: int) -> tuple[list[Claim], int]:
    """Some of the player's results up to a day, newest first, and how many there are."""
    player = group.find(user)
    games = [one for one in group.stored_games if game in (None, one.key) and player is not None]
    own = [group.submitted(one, player).within(Period(date.min, until)) for one in games]
    rows = [(-day, place, -row) for place, results in enumerate(own) for row, day in enumerate(results.day.tolist())]
    shown = sorted(rows)[start : start + size]
    return [next(own[place].where(np.array([-row])).claims(group.series)) for _, place, row in shown], len(rows)


def matching(group: Group, user: Player, key: str, day: date | None, number: int | None = None) -> list[Entry]:
    """The player's results in a game. In a series a number says which, and the day does where there is none."""
    game, player = GAMES[key], group.find(user)
    if player is None:
        return []
    if not game.has_series:
        claims = group.results(game, Period.of(day or date.max), details=True, player=player).claims(())
        return [Entry(claim, tuple(recaps_on(group, key, day))) for claim in claims]
    own, rows = group.submitted(game, player), submitted(group.snapshot, group.roster, game, group.series, player)
    own = own.where(
        own.number == number if number else (own.number == 0) & (own.day == (day.toordinal() if day else 0))
    )
    entries = []
    for row, claim in enumerate(own.claims(group.series)):
        same = (rows["series"] == own.series[row]) & (rows["number"] == own.number[row])
        if not number:
            same &= (rows["day"] == own.day[row]) & (rows["repeat"] == own.repeat[row])
        places = zip(*(rows[name][same].tolist() for name in ("origin", "day", "stored")), strict=True)
        entries.append(Entry(claim, rows=tuple(sorted(places))))
    return entries


def recaps_on(group: Group, game: str, day: date | None) -> list[int]:
    return group.recaps.on(day) if game == WORDLE.key and day else []
