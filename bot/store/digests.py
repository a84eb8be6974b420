"""Digests that recognise something a member has taken back, while keeping nothing of it."""

from hashlib import blake2s

from bot.core.claims import Claim, series_key
from bot.games.registry import GAMES


def digest(*parts: object) -> bytes:
    """Also an SQL function. Stored digests rely on it, so it may never change.

    Of a message's id alone, it marks the message as deleted. Of its id, version and a game, all that game's claims in
    it. `claim_digest` marks one claim.
    """
    text = "|".join(f"{part:g}" if isinstance(part, float) else str(part) for part in parts)
    return blake2s(text.encode(), digest_size=12).digest()


def claim_digest(origin: int, key: str, claim: Claim) -> bytes:
    """A crossword's day is left out unless it is the edition, since it can depend on the server's time zone."""
    number = claim.number or 0 if GAMES[claim.game].has_series else 0
    day = 0 if number or (claim.repeat or 0) < 0 else ordinal(claim)
    return digest(origin, key, claim.game, series_key(claim.series), number, day, claim.repeat, claim.score)


CLAIM_DIGEST = """digest(origin, (SELECT key FROM players WHERE (server, player) = (s.server, s.player)), game,
    iif(game = 'crossword', (SELECT key FROM series WHERE (server, series) = (s.server, s.series)), ''),
    iif(game = 'crossword', number, 0), iif(game = 'crossword' AND (number OR repeat < 0), 0, day), repeat, score)"""
"""The same for a row of `submissions AS s`."""

ENTRY_DIGEST = """digest(message,
    coalesce(plain, (SELECT key FROM players WHERE (server, player) = (e.server, e.player))))"""
"""For a row of `recap_entries AS e`. It goes by what the recap wrote, since whom a plain name fits can change."""


def ordinal(claim: Claim) -> int:
    return claim.day.toordinal() if claim.day else 0
