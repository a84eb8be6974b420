"""What the bot says about itself and its bookkeeping."""

from collections.abc import Callable

from bot.core.wording import count, listing
from bot.store.ledger import Imported

PRIVACY = """I keep your user id and name, your Wordle scores and grids, your crossword counts, the ids of the \
messages they came from, and any reminder. I never keep the text of a message, and no other server sees your results.
`/export` gives you a copy. `/privacy` with an action stops tracking, resumes it, or deletes your data."""


def how_to_record(sees_content: bool) -> str:
    forms = "a Wordle share, the Wordle app's recap or a count like `Guardian 29,412: 3 missed`"
    if sees_content:
        return f"I record {forms} wherever it is posted, and react with ✅."
    return f"To record {forms}, open the message's menu and choose Apps, then **Record result**."


def greeting(sees_content: bool) -> str:
    return f"""👋 I am Guesswork. {how_to_record(sees_content)} I keep results, never the text of messages.
`/privacy` opts you out, and `/help` shows what I can tell you.
Admins: `/setup` sets the time zone, the channels and a daily recap, and `/backfill` reads past results."""


def import_summary(done: Imported, quote: Callable[[str], str]) -> str:
    kinds = [count(n, noun) for n, noun in ((done.wordles, "Wordle result"), (done.crosswords, "crossword")) if n]
    whose = f" of {count(len(done.players), 'player')}" if done.players else ""
    if len(done.players) == 1:
        whose = f", all of them {quote(done.players[0].name or done.players[0].key)}'s"
    lines = [f"Read {listing(kinds) or 'no results'}{whose}: {done.changed:,} new or corrected."]
    if done.opted_out:
        lines.append(f"Left out {count(done.opted_out, 'row')} of members who have asked not to be tracked.")
    if names := [quote(player.name) for player in done.players if player.user_id is None]:
        lines.append(f"Kept under a name until /link says whose they are: {listing(names)}.")
    return "\n".join(lines)


def undo_summary(removed: int) -> str:
    return f"Took back {count(removed, 'result')} that came from this sheet."
