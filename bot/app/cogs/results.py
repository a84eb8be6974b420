"""`/results`: a member's own entries, any of which they can correct or delete. Every action is the clicker's own."""

from dataclasses import replace
from datetime import date

import discord
from discord import app_commands

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options
from bot.app.cogs.components import action, entered
from bot.app.cogs.sending import Panel, respond, server_of
from bot.app.tracking.members import player_of
from bot.app.tracking.receipts import describe, result, title
from bot.core.claims import Claim, series_key
from bot.core.dates import written
from bot.core.wording import count, plain
from bot.games.crossword.counts import check_counts
from bot.games.registry import CROSSWORD, GAMES, game_named
from bot.store import entries
from bot.store.digests import digest, ordinal
from bot.store.entries import Entry

PAGE = 25
_ANY = "-"


def _handle(claim: Claim) -> str:
    """Finds the entry again, and only while it is unchanged."""
    check = digest(series_key(claim.series), claim.repeat, claim.score).hex()[:8]
    return f"{claim.game}.{ordinal(claim)}.{claim.number or 0}.{check}"


async def _entry(interaction: Interaction, handle: str) -> Entry:
    game, day, number, _ = handle.split(".")
    found: list[Entry] = await interaction.client.pool.with_group(
        *(server_of(interaction), interaction.user.id, "bot.results.entries:matching", player_of(interaction.user)),
        *(game, date.fromordinal(int(day)) if int(day) else None, int(number)),
    )
    if entry := next((one for one in found if _handle(one.claim) == handle), None):
        return entry
    raise InputError("That result has changed since, or is gone. Use `/results` again.")


async def _list(interaction: Interaction, game: str, until: int, start: int, notice: str = "") -> Panel:
    claims, total = await interaction.client.pool.with_group(
        *(server_of(interaction), interaction.user.id, "bot.results.entries:page", player_of(interaction.user)),
        *(None if game == _ANY else game, date.fromordinal(until), start, PAGE),
    )
    scope = "" if game == _ANY else f" in {GAMES[game].name}"
    scope += "" if until == date.max.toordinal() else f" up to {written(date.fromordinal(until))}"
    if not claims:
        return Panel(f"{notice} You have no {'more ' * bool(start or notice)}results{scope} here.".strip(), items=[])
    choices = [
        discord.SelectOption(
            label=plain(f"{title(claim)}: {result(claim)}")[-100:],
            description=written(claim.day) if claim.day else None,
            value=_handle(claim),
        )
        for claim in claims
    ]
    items = [_open.menu("Pick one to correct or delete", choices)]
    if total > PAGE:
        items.append(_turn.button("Newer", game, until, start - PAGE, disabled=not start))
        items.append(_turn.button("Older", game, until, start + PAGE, disabled=start + PAGE >= total))
    shown = f" These are {start + 1:,} to {start + len(claims):,}; `puzzle` jumps to any day." * (total > PAGE)
    text = f"{notice} **You have {count(total, 'result')}{scope}**, newest first.{shown}"
    return Panel(text.strip(), items=items)


@app_commands.command(description="Your own results, any of which you can correct or delete")
@app_commands.describe(game="Only this game", puzzle="Start from this puzzle's number or date")
@app_commands.autocomplete(game=options.games, puzzle=options.puzzles)
@app_commands.guild_only()
async def results(interaction: Interaction, game: str | None = None, puzzle: str | None = None) -> None:
    async def listed() -> Panel:
        until = (
            await options.day_of(interaction, await options.game_of(interaction, game), puzzle) if puzzle else date.max
        )
        return await _list(interaction, game_named(game).key if game else _ANY, until.toordinal(), 0)

    await respond(interaction, listed(), private=True)


@action("results")
async def _turn(interaction: Interaction, game: str, until: int, start: int) -> None:
    await respond(interaction, _list(interaction, game, until, max(start, 0)), private=True)


@action("result")
async def _open(interaction: Interaction) -> None:
    async def shown() -> Panel:
        [handle] = entered(interaction)
        claim = (await _entry(interaction, handle)).claim
        grid = GAMES[claim.game].grid
        buttons = [
            _ask_score.button("Correct", handle),
            _delete.button("Delete", handle, style=discord.ButtonStyle.danger),
            _turn.button("Back", claim.game, date.max.toordinal(), 0),
        ]
        return Panel(
            f"**{describe(claim)}**" + (f"\n{grid.drawn(claim.grid)}" if grid and claim.grid else ""), items=buttons
        )

    await respond(interaction, shown(), private=True)


@action("result-ask")
async def _ask_score(interaction: Interaction, handle: str) -> None:
    game = GAMES[handle.partition(".")[0]]
    box = discord.ui.TextInput[discord.ui.Modal](placeholder=game.scores[:100], max_length=20)
    await interaction.response.send_modal(_correct.form(f"Correct {game.name}", {"The right result": box}, handle))


@action("result-correct")
async def _correct(interaction: Interaction, handle: str) -> None:
    async def corrected() -> Panel:
        entry = await _entry(interaction, handle)
        claim = entry.claim
        score = GAMES[claim.game].read_score("".join(entered(interaction)))
        if claim.game == CROSSWORD.key:
            check_counts(int(score or 0), claim.clues)
        if score != claim.score:
            claim = replace(claim, score=score, grid=None, guesses=None, completion=False)
            user = player_of(interaction.user)
            await entries.correct(
                interaction.client.database, server_of(interaction), user, entry, claim, interaction.id
            )
        return await _list(interaction, claim.game, date.max.toordinal(), 0, f"It now stands as {describe(claim)}.")

    await respond(interaction, corrected(), private=True)


@action("result-delete")
async def _delete(interaction: Interaction, handle: str) -> None:
    async def deleted() -> Panel:
        bot, server, entry = interaction.client, server_of(interaction), await _entry(interaction, handle)
        for channel, message in await entries.delete(bot.database, server, player_of(interaction.user), entry):
            bot.receipts.take_back(bot.get_channel(channel), message)
        bot.directory.forget(server)
        return await _list(interaction, entry.claim.game, date.max.toordinal(), 0, f"Deleted {describe(entry.claim)}.")

    await respond(interaction, deleted(), private=True)


async def setup(bot: Guesswork) -> None:
    bot.tree.add_command(results)
