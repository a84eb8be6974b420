"""The commands that move results in and out of a server."""

import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from analytics.errors import InputError
from bot.cli.terminal import GameOption, Server, SkipBadRows

commands = typer.Typer()


@commands.command("import")
def import_(
    file: Path,
    server: Server,
    player: Annotated[str | None, typer.Option(help="A user id or name, for a sheet that names nobody.")] = None,
    game: GameOption = None,
    skip_bad_rows: SkipBadRows = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back what importing this file added.")] = False,
) -> None:
    """Add the results in a sheet or a chat export to a server: all of them or none."""
    import asyncio

    from bot.core.settings import load_settings
    from bot.core.wording import plain
    from bot.replies.transfers import import_summary, left_out, undo_summary
    from bot.sheets.cells import player_of
    from bot.transfers.importing import import_file, undo_file
    from bot.transfers.uploads import Upload

    try:
        owner = None if player is None else player_of(player.strip(), "")
    except InputError as error:
        raise InputError(f"--player: {error}") from None
    upload = Upload(file, owner=owner, game=game, skip_bad_rows=skip_bad_rows, any_size=True)
    given = load_settings().database, server, upload, datetime.now(UTC)
    if undo:
        print(undo_summary(asyncio.run(undo_file(*given))))
    else:
        done = asyncio.run(import_file(*given))
        print(*import_summary(done, plain, 4000), *left_out(done), sep="\n")


@commands.command()
def export(server: Server) -> None:
    """Print a server's results as CSV."""
    import asyncio

    from bot.core.settings import load_settings
    from bot.results.group import Group
    from bot.store import servers
    from bot.store.database import open_database
    from bot.store.snapshot import open_snapshot
    from bot.transfers.exporting import csv_lines

    async def check(path: Path) -> None:
        async with open_database(path, create=False) as database:
            if not await servers.find(database, server):
                raise InputError(f"The database {path} has no server {server}.")

    asyncio.run(check(path := load_settings().database))
    with open_snapshot(path, server) as snapshot:
        sys.stdout.buffer.writelines(map(str.encode, csv_lines(Group(snapshot, datetime.now(UTC)))))
