"""`/import` and `/export`."""

import asyncio
import io
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import aiohttp
import discord
from discord import app_commands

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options
from bot.app.cogs.components import STALE, Item, action, entered, view_of
from bot.app.cogs.sending import in_time, send, server_of
from bot.app.tracking.members import player_of
from bot.core.players import Player
from bot.core.wording import count, escape, escape_around_code, plain
from bot.games.registry import game_named
from bot.replies.transfers import import_summary, left_out, undo_summary
from bot.sheets.limits import UPLOAD_BYTES, check_size
from bot.store import imports, players
from bot.transfers.uploads import BadRows, Upload

_LONGEST_MESSAGE = 1900
_DOWNLOAD = aiohttp.ClientTimeout(total=120)
_NAMES_AT_ONCE = 4


def _check_admin(interaction: Interaction) -> None:
    if not interaction.permissions.manage_guild:
        raise InputError("That needs the Manage Server permission.")


async def _download(bot: Guesswork, file: discord.Attachment, path: Path) -> None:
    """A piece at a time, so that this process never holds the file."""
    try:
        async with bot.session.get(file.url, timeout=_DOWNLOAD, raise_for_status=True) as response:
            with await asyncio.to_thread(path.open, "wb") as saved:
                async for piece in response.content.iter_chunked(1 << 20):
                    await asyncio.to_thread(saved.write, piece)
                    check_size(saved.tell())
    except (aiohttp.ClientError, TimeoutError):
        raise InputError("I could not download that file from Discord. Please try again.") from None


def _with_list(head: list[str], lines: list[str], tail: str = "") -> tuple[str, list[discord.File]]:
    """A message with as many of the lines as fit, and a file of them all if some do not."""
    shown, room = list(head), _LONGEST_MESSAGE - len("\n".join([*head, tail])) - 50
    for line in map(escape_around_code, lines):
        if (room := room - len(line) - 1) < 0:
            whole = "\r\n".join(lines).encode("utf-8-sig")[:UPLOAD_BYTES]
            text = "\n".join([*shown, "The attached list has them all.", tail])
            return text.strip(), [discord.File(io.BytesIO(whole), "left-out.txt")]
        shown.append(line)
    return "\n".join([*shown, tail]).strip(), []


async def _import(interaction: Interaction, file: discord.Attachment, asked: Upload, undo: bool = False) -> None:
    bot, server = interaction.client, server_of(interaction)
    check_size(file.size)

    async def load(path: Path) -> Any:
        async with bot.pool.own_process(server, interaction.user.id) as run:
            await _download(bot, file, path)
            job = f"bot.transfers.importing:{'undo_file' if undo else 'import_file'}"
            return await run(job, bot.database.path, server, replace(asked, path=path), bot.clock())

    with TemporaryDirectory(prefix="guesswork-") as folder:
        path = Path(folder, "upload")
        try:
            done = await in_time(interaction, load(path), private=True)
        except BadRows as refusal:
            await _refuse(interaction, refusal, replace(asked, path=path), file.size)
            return
        finally:
            bot.directory.forget(server)
    if undo:
        await send(interaction, undo_summary(done), True, [])
    else:
        text, files = _with_list(import_summary(done, escape), left_out(done))
        unlinked = await _unlinked(interaction)
        keys = {name.key for name in unlinked}
        await send(
            interaction, text, True, files, _link_menus([one for one in done.players if one.key in keys], unlinked, 0)
        )


async def _refuse(interaction: Interaction, refusal: BadRows, upload: Upload, size: int) -> None:
    """The message carries the sheet, so that its button needs nothing kept."""
    assert upload.owner
    offered = bool(refusal.good) and size < UPLOAD_BYTES // 2
    advice = f" Use `skip_bad_rows` to import the other {count(refusal.good, 'result')}."
    tail = "Nothing was read from the file." + advice * (bool(refusal.good) and not offered)
    text, files = _with_list([], refusal.lines, tail)
    label = f"Import the other {count(refusal.good, 'result')}"
    button = _import_rest.button(label, upload.owner.key, upload.game or "", style=discord.ButtonStyle.primary)
    sheet = [discord.File(upload.path, upload.name)] if offered else []
    await send(interaction, text, True, sheet + files, [button] * offered)


@action("import-rest")
async def _import_rest(interaction: Interaction, owner: int, game: str) -> None:
    _check_admin(interaction)
    if not (interaction.message and interaction.message.attachments):
        raise InputError(STALE)
    file, player = interaction.message.attachments[0], player_of(interaction.user)
    if owner != player.user_id:
        player = player_of(await interaction.client.fetch_user(owner))
    await _import(interaction, file, Upload(Path(), file.filename, player, game or None, skip_bad_rows=True))


async def _unlinked(interaction: Interaction) -> list[Player]:
    known = await players.everyone(interaction.client.database, server_of(interaction))
    return [player for player, linked in known.items() if player.user_id is None and not linked]


def _link_menus(names: list[Player], unlinked: list[Player], page: int) -> list[Item]:
    """A menu of members for each of the first names, and a way to the server's other names."""
    items: list[Item] = [
        discord.ui.UserSelect(custom_id=_link.id(name.token), placeholder=f"Who is {plain(name.name)}?"[:150])
        for name in names[:_NAMES_AT_ONCE]
    ]
    later = {name.key for name in unlinked[page * _NAMES_AT_ONCE :]} - {name.key for name in names[:_NAMES_AT_ONCE]}
    return items + [_more_names.button("More names", page)] * bool(items and later)


@action("more-names")
async def _more_names(interaction: Interaction, page: int) -> None:
    _check_admin(interaction)
    names = await _unlinked(interaction)
    view = view_of(_link_menus(names[page * _NAMES_AT_ONCE :], names, page + 1))
    await interaction.response.edit_message(view=view)


@action("link-name")
async def _link(interaction: Interaction, token: str) -> None:
    _check_admin(interaction)
    bot, server = interaction.client, server_of(interaction)
    known = await players.everyone(bot.database, server)
    if not (name := next((player for player in known if player.token == token), None)):
        raise InputError("No results are kept under that name any more.")
    data: Any = interaction.data
    [chosen] = entered(interaction)
    user, member = data["resolved"]["users"][chosen], data["resolved"].get("members", {}).get(chosen, {})
    shown = member.get("nick") or user.get("global_name") or user["username"]
    await players.link(bot.database, server, name, Player.user(int(chosen), shown, user["username"]))
    bot.directory.forget(server)
    text = f"The results of {escape(name.name)}, past and future, now count for <@{chosen}>."
    await interaction.response.send_message(text, ephemeral=True)


@app_commands.command(name="import", description="Add results from a sheet, or from a WhatsApp or Telegram export")
@app_commands.describe(
    file="A CSV, TSV or Excel sheet, WhatsApp's .txt or .zip, or Telegram's result.json",
    player="Whose results they are, if the sheet names nobody (default: yours)",
    undo="Take back what importing this file added",
    game="Which game the scores are from, if the sheet does not say (default: Wordle)",
    skip_bad_rows="Import the rest of a sheet that has bad rows",
)
@app_commands.autocomplete(game=options.games)
@options.for_admins
async def import_command(
    interaction: Interaction,
    file: discord.Attachment,
    player: discord.User | None = None,
    undo: bool = False,
    game: str | None = None,
    skip_bad_rows: bool = False,
) -> None:
    owner, key = player_of(player or interaction.user), game_named(game).key if game else None
    await _import(interaction, file, Upload(Path(), file.filename, owner, key, skip_bad_rows), undo)


@app_commands.command(name="export", description="Download results as a CSV file")
@app_commands.describe(scope="Your own, or the whole server's (the default for those who can manage the server)")
@app_commands.guild_only()
async def export_command(interaction: Interaction, scope: Literal["mine", "server"] | None = None) -> None:
    bot, server, is_admin = interaction.client, server_of(interaction), interaction.permissions.manage_guild
    if scope == "server" and not is_admin:
        raise InputError("The whole server's results need the Manage Server permission. Without it you get your own.")
    player = None if is_admin and scope != "mine" else player_of(interaction.user)

    async def write(folder: Path) -> list[Path]:
        async with bot.pool.own_process(server, interaction.user.id) as run:
            job = "bot.transfers.exporting:export_files"
            return list(await run(job, bot.database.path, server, player, bot.clock(), folder))

    with TemporaryDirectory(prefix="guesswork-") as folder:
        first, *rest = await in_time(interaction, write(Path(folder)), private=True)
        text = f"{'Your' if player else 'This server’s'} results" + (f", in {len(rest) + 1} files." if rest else ".")
        await send(interaction, text, True, [discord.File(first)])
        for part in rest:
            await interaction.followup.send(file=discord.File(part), ephemeral=True)


async def setup(bot: Guesswork) -> None:
    async def clear_abandoned() -> None:
        await imports.clear_abandoned(bot.database, bot.clock().timestamp())

    bot.duties.append(clear_abandoned)
    bot.tree.add_command(import_command)
    bot.tree.add_command(export_command)
