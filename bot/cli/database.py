"""The commands for an operator's work on whole database files."""

from pathlib import Path
from typing import Annotated

import typer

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
def hand_over(file: Path, every: Annotated[bool, typer.Option("--all", help="Move every server.")] = False) -> None:
    """Move the servers outside GUESSWORK_SHARDS to another database file."""
    import asyncio

    from bot.core.settings import load_settings
    from bot.store.files import move_servers

    settings = load_settings()
    moved = asyncio.run(move_servers(settings.database, file, keep=lambda server: not every and settings.owns(server)))
    print(f"Servers moved to {file}: {moved:,}")
