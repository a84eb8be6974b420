"""The commands for an operator's work on whole database files."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from analytics.errors import InputError
from bot.cli.terminal import note

commands = typer.Typer()


@commands.command()
def backup(file: Path) -> None:
    """Copy the database consistently, even while the bot runs."""
    import asyncio

    from bot.core.settings import load_settings
    from bot.store.files import back_up

    asyncio.run(back_up(load_settings().database, file))
    print(file.resolve())


@commands.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup, or - to read one from standard input.")]) -> None:
    """Put a backup in the database's place, with the bot stopped. Later opt-outs and deletions are kept."""
    import asyncio

    from bot.core.settings import load_settings
    from bot.store import restoring

    database, piped = load_settings().database, str(file) == "-"
    if not piped and database.exists() and file.samefile(database):
        raise InputError(f"{file} is the database itself. Name a backup.")
    if not piped and file.exists() and not os.access(file, os.R_OK):
        raise InputError(f"This user may not read {file}. Pipe it in instead: guesswork restore - < {file.name}")
    with sys.stdin.buffer if piped else file.open("rb") as backup:
        kept, carried = asyncio.run(restoring.restore(backup, "The input" if piped else str(file), database))
    print(f"Restored {database}. The bot reads what was posted since when it starts.")
    if not carried:
        note("There was no readable database to replace, so opt-outs and deletions since the backup are not known.")
    if kept:
        note(f"The replaced database is kept as {kept}. Delete it once you are content.")


@commands.command()
def hand_over(file: Path, every: Annotated[bool, typer.Option("--all", help="Move every server.")] = False) -> None:
    """Move the servers outside GUESSWORK_SHARDS to another database file."""
    import asyncio

    from bot.core.settings import load_settings
    from bot.store.files import move_servers

    settings = load_settings()
    moved = asyncio.run(move_servers(settings.database, file, keep=lambda server: not every and settings.owns(server)))
    print(f"Servers moved to {file}: {moved:,}")
