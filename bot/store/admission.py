"""Which of a message's claims may be recorded: none that is opted out, taken back or of a game turned off."""

import json
from dataclasses import dataclass, replace
from typing import Self

from bot.core.claims import Claim, RecapEntry
from bot.core.players import Player
from bot.core.snowflakes import seconds_of
from bot.games.registry import GAMES, WORDLE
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

    @classmethod
    async def load(cls, connection: Connection, server: int, holding: list[int]) -> Self:
        """`holding` is those of the messages in hand that have results already."""
        values = {"server": server, "messages": json.dumps(holding)}
        held = await connection.rows(
            f"""SELECT origin, key, game, iif(game = 'crossword', 0, day), grid IS NOT NULL FROM (
                SELECT origin, player, game, day, grid FROM {submissions.BY_MESSAGE}
                AND origin IN (SELECT value FROM json_each(:messages))
                UNION ALL SELECT message, player, 'wordle', 0, grid FROM recap_entries WHERE server = :server
                AND message IN (SELECT value FROM json_each(:messages))
            ) AS held CROSS JOIN players ON server = :server AND players.player = held.player""",
            values,
        )
        return cls(
            await privacy.opt_outs(connection, server),
            {game for (game,) in await connection.rows("SELECT game FROM games_off WHERE server = :server", values)},
            {one for (one,) in await connection.rows("SELECT digest FROM retractions WHERE server = :server", values)},
            {tuple(row[:4]): bool(row[4]) for row in held},
        )

    def of(self, event: Event) -> tuple[Event, Outcome | None]:
        """The event with only what may be recorded, and why anything was left out."""
        refusals: list[Outcome] = []

        def admitted(player: Player, game: str, day: int, claim: Claim | RecapEntry) -> Claim | RecapEntry | None:
            if self.retracted and self.retracted.intersection(_digests(event, player, claim)):
                refusals.append(Outcome.TAKEN_BACK)
                return None
            if not self.opt_outs.allow(player, seconds_of(event.message)):
                refusals.append(Outcome.OPTED_OUT)
            elif game in self.games_off:
                refusals.append(Outcome.GAME_OFF)
            else:
                return claim
            has_grid = self.held.get((event.message, player.key, game, day))
            if has_grid or has_grid is None:
                return claim if has_grid else None
            return replace(claim, grid=None, guesses=None) if isinstance(claim, Claim) else replace(claim, grid=None)

        if event.recap:
            entries = [admitted(entry.player, WORDLE.key, 0, entry) for entry in event.recap.entries]
            recap = replace(event.recap, entries=tuple(one for one in entries if isinstance(one, RecapEntry)))
            event = replace(event, recap=recap)
        elif author := event.author:
            claims = [
                admitted(author, claim.game, 0 if GAMES[claim.game].has_series else ordinal(claim), claim)
                for claim in event.reading.claims
            ]
            if refusals:
                reading = replace(event.reading, claims=tuple(one for one in claims if isinstance(one, Claim)))
                event = replace(event, reading=reading)
            elif not claims and not self.opt_outs.allow(author, seconds_of(event.message)):
                refusals.append(Outcome.OPTED_OUT)
        return event, Outcome.GAME_OFF if Outcome.GAME_OFF in refusals else next(iter(refusals), None)


def _digests(event: Event, player: Player, claim: Claim | RecapEntry) -> list[bytes]:
    if isinstance(claim, RecapEntry):
        return [digest(event.message, player.key)]
    return [claim_digest(event.message, player.key, claim), digest(event.message, event.version, claim.game)]


async def lift(database: Database, event: Event) -> bool:
    """Lets an author record again what they had taken back. Returns whether there was any."""
    marks = [mark for claim in event.reading.claims if event.author for mark in _digests(event, event.author, claim)]
    async with database.transaction() as connection:
        sql = "DELETE FROM retractions WHERE (server, digest) = (?, ?)"
        return bool(await connection.many(sql, [(event.server, mark) for mark in marks]))
