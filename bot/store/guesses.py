"""Words that a member adds to a Wordle of their own. They are kept in its submissions, and so go when it does."""

from bot.core.claims import Claim
from bot.core.players import Player
from bot.core.snowflakes import seconds_of
from bot.store import entries, privacy
from bot.store.database import Database
from bot.store.digests import ordinal
from bot.store.players import OWN


async def add(database: Database, server: int, interaction: int, user: Player, claim: Claim) -> None:
    """`claim` is the result that counts, with the words. One known only from a recap gets a submission of its own."""
    tracked = (await privacy.opt_outs(database, server)).allow(user, seconds_of(interaction))
    changed = tracked and await database.run(
        f"""UPDATE submissions SET guesses = :guesses WHERE server = :server AND game = :game AND day = :day
        AND player IN ({OWN}) AND score IS :score AND grid IS :grid""",
        {"server": server, "key": user.key, "game": claim.game, "day": ordinal(claim)}
        | {"score": claim.score, "grid": claim.grid, "guesses": claim.guesses},
    )
    if not changed:
        await entries.log(database, server, interaction, user, claim)
