"""The commands that write a page."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from analytics.errors import InputError
from bot.cli.terminal import Json, Out, note, print_json, read_file

commands = typer.Typer()


@commands.command()
def demo(out: Out = None) -> None:
    """Show every answer for a simulated season, without a token."""
    from bot.cli.pages.demo import write_demo

    print(write_demo(out or Path("guesswork-demo")).resolve())


@commands.command()
def report(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")], out: Out = None, as_json: Json = False
) -> None:
    """Show every answer for your own sheets."""
    import asyncio

    from bot.cli.pages import report as reports

    for number, file in enumerate(files, 1):
        try:
            group = asyncio.run(reports.read_group(read_file(file), file.name, datetime.now(UTC)))
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
        if as_json:
            print_json({"file": str(file), **reports.figures(group)})
        if out or not as_json:
            folder = (out or Path("guesswork-report")) / (f"{number}-{file.stem}" if len(files) > 1 else "")
            (note if as_json else print)(str(reports.write_report(group, file.name, folder).resolve()))


@commands.command()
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
    result = make_study(read_file(file), until, word or [])
    if as_json:
        print_json(result.figures)
    if out or not as_json:
        notice = "The four tasks of the 2023 MCM paper “Wordle: One Letter Makes a Difference”, done on this file."
        page = write_page(
            out or Path("guesswork-study"), f"Guesswork study: {file.name}", notice, result.sections, False
        )
        (note if as_json else print)(str(page.resolve()))
