"""The commands that write a page."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from analytics.errors import InputError
from bot.cli.terminal import GameOption, Json, Out, SkipBadRows, note, print_json, read_file

commands = typer.Typer()

_UNNAMED_CHATS = "_chat", "result"
"""What an iPhone and Telegram call every export."""


@commands.command()
def demo(out: Out = None) -> None:
    """Show what Guesswork does, on a simulated season. Needs no token."""
    from bot.cli.pages.demo import write_demo

    print(write_demo(out or Path("guesswork-demo")).resolve())


@commands.command()
def report(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    game: GameOption = None,
    skip_bad_rows: SkipBadRows = False,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Turn a chat export or a sheet into a page to send to the group."""
    from contextlib import ExitStack

    from bot.cli.pages.report_figures import report_figures
    from bot.figures.overviews import at_its_end
    from bot.reading.chats.senders import without_phone_numbers
    from bot.replies.transfers import left_out
    from bot.transfers.importing import group_of_file
    from bot.transfers.uploads import Upload

    for number, file in enumerate(files, 1):
        upload = Upload(file, game=game, skip_bad_rows=skip_bad_rows, any_size=True)
        # A chat's file is named after the other person, who may be a phone number.
        masked = file.parent / without_phone_numbers(file.name)
        with ExitStack() as stack:
            try:
                group, done = stack.enter_context(group_of_file(upload, datetime.now(UTC)))
            except InputError as error:
                raise InputError(f"{masked if file.suffix in ('.txt', '.zip') else file}: {error}") from None
            group, shown, notes = at_its_end(group), masked if done.from_chat else file, left_out(done)
            for line in notes:
                note(f"{shown}: {line}")
            if as_json:
                print_json({"file": str(shown), **report_figures(group), "notes": notes})
            if out or not as_json:
                from bot.cli.pages.report import write_report

                folder = (out or Path("guesswork-report")) / (f"{number}-{shown.stem}" if len(files) > 1 else "")
                title = "Our puzzles" if done.from_chat and shown.stem in _UNNAMED_CHATS else shown.stem
                (note if as_json else print)(str(write_report(group, title, notes, folder).resolve()))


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
        page = write_page(out or Path("guesswork-study"), "study.html", title=file.name, sections=result.sections)
        (note if as_json else print)(str(page.resolve()))
