"""Which of a message's claims may be recorded: none that is opted out, taken back or of a game turned off."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from bot.core.claims import Claim, RecapEntry, Source, series_key
from bot.core.players import Player
from bot.core.snowflakes import seconds_of
from bot.games.registry import CROSSWORD, GAMES, WORDLE
from bot.store import privacy, submissions
from bot.store.database import Connection, Database
from bot.store.digests import claim_digest, digest, ordinal
from bot.store.events import Event, Outcome


@dataclass(frozen=True, slots=True)
class Admission:
    opt_outs: privacy.OptOuts
    games_off: set[str]
    retracted: set[bytes]
    held: dict[tuple[int, str, str, int], bool]
    """By message, player, game and day (0 in a series or a recap): the results that stand, and if they have a grid.
    Stopping leaves the past alone, so these stay when their message is edited or read again."""
    dated: dict[int, list[tuple[str, int]]]
    """By message: the series' key and the day of each count that is stored as that day's edition."""

    @classmethod
    async def load(cls, connection: Connection, server: int, holding: list[int]) -> Self:
        """`holding` is those of the messages in hand that have results already."""
        values = {"server": server, "messages": json.dumps(holding)}
        own = f"{submissions.BY_MESSAGE} AND origin IN (SELECT value FROM json_each(:messages))"
        held = await connection.rows(
            f"""SELECT origin, key, game, iif(game = 'crossword', 0, day), grid IS NOT NULL FROM (
                SELECT origin, player, game, day, grid FROM {own}
                UNION ALL SELECT message, player, 'wordle', 0, grid FROM recap_entries WHERE server = :server
                AND message IN (SELECT value FROM json_each(:messages))
            ) AS held CROSS JOIN players ON server = :server AND players.player = held.player""",
            values,
        )
        editions = f"""SELECT origin, (SELECT key FROM series WHERE (server, series) = (s.server, s.series)), day
            FROM {own} AND game = 'crossword' AND source = {Source.PASTE} AND NOT (number OR repeat OR completion)"""
        dated = defaultdict(list)
        for message, series, day in await connection.rows(editions, values) if holding else ():
            dated[message].append((series, day))
        return cls(
            await privacy.opt_outs(connection, server),
            {game for (game,) in await connection.rows("SELECT game FROM games_off WHERE server = :server", values)},
            {one for (one,) in await connection.rows("SELECT digest FROM retractions WHERE server = :server", values)},
            {tuple(row[:4]): bool(row[4]) for row in held},
            dict(dated),
        )

    def of(self, event: Event, from_format_1: bool) -> tuple[Event, Outcome | None]:
        """The event with only what may be recorded, and why anything was left out.

        `from_format_1` says that this very version of the message has its results from that format's reader.
        """
        refusals: list[Outcome] = []

        def admitted(player: Player, claim: Claim | RecapEntry) -> Claim | RecapEntry | None:
            if (self.retracted and self.retracted.intersection(_digests(event, player, claim))) or (
                from_format_1 and self._was_undone(event, player, claim)
            ):
                refusals.append(Outcome.TAKEN_BACK)
                return None
            places = _places(claim)
            if not self.opt_outs.allow(player, seconds_of(event.message)):
                refusals.append(Outcome.OPTED_OUT)
            elif places[0][0] in self.games_off:
                refusals.append(Outcome.GAME_OFF)
            else:
                return claim
            grids = [self.held[key] for place in places if (key := (event.message, player.key, *place)) in self.held]
            if not grids or grids[0]:
                return claim if grids else None
            return replace(claim, grid=None, guesses=None) if isinstance(claim, Claim) else replace(claim, grid=None)

        if event.recap:
            entries = [admitted(entry.player, entry) for entry in event.recap.entries]
            recap = replace(event.recap, entries=tuple(one for one in entries if isinstance(one, RecapEntry)))
            event = replace(event, recap=recap)
        elif author := event.author:
            placed = _placed(event.reading.claims, self.dated.get(event.message, ()))
            claims = tuple(one for claim in placed if isinstance(one := admitted(author, claim), Claim))
            if claims != event.reading.claims:
                event = replace(event, reading=replace(event.reading, claims=claims))
            elif not claims and not self.opt_outs.allow(author, seconds_of(event.message)):
                refusals.append(Outcome.OPTED_OUT)
        return event, Outcome.GAME_OFF if Outcome.GAME_OFF in refusals else next(iter(refusals), None)

    def _was_undone(self, event: Event, player: Player, claim: Claim | RecapEntry) -> bool:
        """Format 1 left no mark of a count undone beside a Wordle, except that one which its reader could read is not
        stored. It read no clean solve, no time, no count before a spoiler and no doubtful form."""
        plain = isinstance(claim, Claim) and claim.game == CROSSWORD.key and claim.score and not claim.seconds
        readable = plain and not (event.has_spoiler or event.reading.doubtful)
        return bool(readable) and (event.message, player.key, CROSSWORD.key, 0) not in self.held


def _placed(claims: Sequence[Claim], dated: Collection[tuple[str, int]]) -> list[Claim]:
    """Gives each count that names no edition the `repeat` that it is stored with, before any is left out.

    Format 1 took the day of posting for its edition. Such a count keeps that place, so that what it replaced stays
    replaced and its correction stays with it, even if the server's time zone has been set since.
    """
    placed = list(claims)
    for series, day in dated:
        near = [
            (abs(ordinal(claim) - day), claim.repeat is None, -place)
            for place, claim in enumerate(placed)
            if claim.game == CROSSWORD.key and not claim.number and series_key(claim.series) == series
            if abs(ordinal(claim) - day) <= (claim.repeat is None)
        ]
        if near:
            place = -min(near)[2]
            placed[place] = replace(placed[place], day=date.fromordinal(day), repeat=0)
    further: Counter[str] = Counter()
    for place, claim in enumerate(placed):
        if claim.repeat is None:
            further[series_key(claim.series)] -= 1
            placed[place] = replace(claim, repeat=further[series_key(claim.series)])
    return placed


def _forms(claim: Claim) -> list[Claim]:
    """The claim, and what format 1 stored for it where that differs."""
    if series := GAMES[claim.game].completes:
        return [claim, Claim(CROSSWORD.key, claim.day, None, 0, series=series)]
    return [claim, replace(claim, repeat=0)] if claim.repeat else [claim]


def _places(claim: Claim | RecapEntry) -> list[tuple[str, int]]:
    """The games and days under which `held` may have it."""
    if isinstance(claim, RecapEntry):
        return [(WORDLE.key, 0)]
    return [(form.game, 0 if GAMES[form.game].has_series else ordinal(form)) for form in _forms(claim)]


def _digests(event: Event, player: Player, claim: Claim | RecapEntry) -> list[bytes]:
    if isinstance(claim, RecapEntry):
        return [digest(event.message, event.plain.get(player.key, player.key))]
    forms = _forms(claim)
    whole = [digest(event.message, event.version, form.game) for form in forms]
    return whole + [claim_digest(event.message, player.key, form) for form in forms]


async def lift(database: Database, event: Event) -> bool:
    """Lets an author record again what they had taken back. Returns whether there was any."""
    claims = _placed(event.reading.claims, ())
    marks = [mark for claim in claims if event.author for mark in _digests(event, event.author, claim)]
    async with database.transaction() as connection:
        sql = "DELETE FROM retractions WHERE (server, digest) = (?, ?)"
        return bool(await connection.many(sql, [(event.server, mark) for mark in marks]))
