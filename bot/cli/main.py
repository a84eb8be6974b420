"""The `guesswork` command. Each job imports what it needs when it runs, so that the others start at once."""

import json
import os
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from analytics.errors import InputError

CANNOT_START = 78
"""The exit code when the bot cannot start until a person acts (EX_CONFIG)."""

app = typer.Typer(
    help="A Discord bot that tracks Wordle and crossword results and says what the numbers can support.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Out = Annotated[Path | None, typer.Option(metavar="DIR", help="The folder to write the page to.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Server = Annotated[int, typer.Option(metavar="ID", min=1, max=2**63 - 1, help="The Discord server's id.")]


def _print_json(figures: dict[str, Any]) -> None:
    print(json.dumps(figures, allow_nan=False))


def _note(text: str) -> None:
    print(text, file=sys.stderr)


def _read(file: Path) -> bytes:
    from bot.sheets.limits import check_size

    check_size(file.stat().st_size)
    return file.read_bytes()


@app.command()
def run() -> None:
    """Run the bot. Needs DISCORD_TOKEN, in the environment or a .env file."""
    from bot.app.run import run as run_bot
    from bot.core.settings import load_settings

    settings = load_settings()
    try:
        run_bot(settings)
    except InputError as error:
        _note(f"guesswork: {error}")
        time.sleep(settings.failure_pause)
        raise typer.Exit(CANNOT_START) from None


@app.command()
def demo(out: Out = None) -> None:
    """Show every answer for a simulated season, without a token."""
    from bot.cli.pages.demo import write_demo

    print(write_demo(out or Path("guesswork-demo")).resolve())


@app.command()
def report(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")], out: Out = None, as_json: Json = False
) -> None:
    """Show every answer for your own sheets."""
    import asyncio

    from bot.cli.pages import report as reports

    for number, file in enumerate(files, 1):
        try:
            group = asyncio.run(reports.read_group(_read(file), file.name, datetime.now(UTC)))
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
        if as_json:
            _print_json({"file": str(file), **reports.figures(group)})
        if out or not as_json:
            folder = (out or Path("guesswork-report")) / (f"{number}-{file.stem}" if len(files) > 1 else "")
            (_note if as_json else print)(str(reports.write_report(group, file.name, folder).resolve()))


@app.command()
def predict(words: Annotated[list[str], typer.Argument(metavar="WORD...")], as_json: Json = False) -> None:
    """Forecast a word's scores and class."""
    from analytics.words import forecast, normalise
    from bot.replies.forecasts import forecast_figures, forecast_text

    for place, word in enumerate(words):
        try:
            words[place] = normalise(word)
        except InputError as error:
            raise InputError(f"{word!r}: {error}") from None
    for result in map(forecast, words):
        if as_json:
            _print_json(forecast_figures(result))
        else:
            print(forecast_text(result))
        if as_json and not result.familiar:
            _note(f"{result.word} is an unfamiliar word, so its forecast is less sure.")


@app.command()
def study(
    file: Path,
    date: Annotated[str | None, typer.Option(metavar="D", help="Forecast turnout up to this day.")] = None,
    word: Annotated[list[str] | None, typer.Option(metavar="W", help="A word to forecast; may be repeated.")] = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Do the contest paper's four tasks on a table of daily results."""
    from bot.cli.pages.html import write_page
    from bot.cli.study.report import study as make_study
    from bot.core.dates import read_date

    until = read_date(date, datetime.now(UTC).date()) if date else None
    result = make_study(_read(file), until, word or [])
    if as_json:
        _print_json(result.figures)
    if out or not as_json:
        notice = "The four tasks of the 2023 MCM paper “Wordle: One Letter Makes a Difference”, done on this file."
        page = write_page(
            out or Path("guesswork-study"), f"Guesswork study: {file.name}", notice, result.sections, False
        )
        (_note if as_json else print)(str(page.resolve()))


@app.command("import")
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
    given = load_settings().database, server, _read(file), file.name, owner, datetime.now(UTC)
    print(
        undo_summary(asyncio.run(undo_file(*given))) if undo else import_summary(asyncio.run(import_file(*given)), str)
    )


@app.command()
def export(server: Server) -> None:
    """Print a server's results as CSV."""
    import asyncio

    from bot import transfers
    from bot.core.settings import load_settings
    from bot.sheets.sheets import write_sheet

    sheet = asyncio.run(transfers.export(load_settings().database, server, None, datetime.now(UTC)))
    sys.stdout.buffer.write(write_sheet(sheet).encode())


@app.command()
def backup(file: Path) -> None:
    """Copy the database consistently, even while the bot runs."""
    import asyncio

    from bot.core.settings import load_settings
    from bot.store.files import back_up

    asyncio.run(back_up(load_settings().database, file))
    print(file.resolve())


@app.command()
def hand_over(file: Path, every: Annotated[bool, typer.Option("--all", help="Move every server.")] = False) -> None:
    """Move the servers outside GUESSWORK_SHARDS to another database file."""
    import asyncio

    from bot.core.settings import load_settings
    from bot.store.files import move_servers

    settings = load_settings()
    moved = asyncio.run(move_servers(settings.database, file, keep=lambda server: not every and settings.owns(server)))
    print(f"Servers moved to {file}: {moved:,}")


@app.command()
def train(
    data: Annotated[Path, typer.Argument(metavar="DIR")],
    out: Annotated[Path | None, typer.Option(help="Write the model here instead of over the shipped one.")] = None,
) -> None:
    """Rebuild the word model from the public data in DIR."""
    from rich.console import Console
    from rich.progress import Progress, TaskID

    try:
        from analytics.words.training import train as train_model
    except ModuleNotFoundError as error:
        raise InputError(
            f'Training needs {error.name}. Install the extra from a clone: pip install ".[train]"'
        ) from None
    stages: dict[str, TaskID] = {}
    with Progress(console=Console(stderr=True)) as bar:

        def progress(stage: str, done: int, total: int) -> None:
            if stage not in stages:
                stages[stage] = bar.add_task(stage)
            bar.update(stages[stage], completed=done, total=total)

        model = train_model(data, out, progress)
    print(model)


def main() -> None:
    # The models' matrices are too small to gain from threads, and idle ones would spin on the event loop's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        sys.exit(app(prog_name="guesswork", standalone_mode=False))
    except typer.TyperException as error:
        sys.exit(error.format_message() if not sys.argv[1:] else f"guesswork: {error.format_message()}")
    except InputError as error:
        sys.exit(f"guesswork: {' '.join(str(error).splitlines())}")
    except OSError as error:
        sys.exit(f"guesswork: {error.filename or 'error'}: {error.strerror or error}")
