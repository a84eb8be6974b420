"""The commands that move results in and out of a server."""

import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from analytics.errors import InputError
from bot.cli.terminal import Server, read_file

commands = typer.Typer()


@commands.command("import")
def import_(
    file: Path,
    server: Server,
    player: Annotated[str | None, typer.Option(help="A user id or name, for a sheet that names nobody.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back what importing this file added.")] = False,
) -> None:
    """Add a sheet's results to a server: all of them or none."""
    import asyncio

    from bot.core.players import Player
    from bot.core.settings import load_settings
    from bot.replies.guide import import_summary, undo_summary
    from bot.sheets.cells import player_of
    from bot.transfers import import_file, undo_file

    try:
        owner = Player.named(file.stem) if player is None else player_of(player.strip(), "")
    except InputError as error:
        raise InputError(f"--player: {error}") from None
    given = load_settings().database, server, read_file(file), file.name, owner, datetime.now(UTC)
    print(
        undo_summary(asyncio.run(undo_file(*given))) if undo else import_summary(asyncio.run(import_file(*given)), str)
    )


@commands.command()
def export(server: Server) -> None:
    """Print a server's results as CSV."""
    import asyncio

    from bot import transfers
    from bot.core.settings import load_settings
    from bot.sheets.sheets import write_sheet

    sheet = asyncio.run(transfers.export(load_settings().database, server, None, datetime.now(UTC)))
    sys.stdout.buffer.write(write_sheet(sheet).encode())
