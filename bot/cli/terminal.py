"""The options, input and output that commands share."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

Out = Annotated[Path | None, typer.Option(metavar="DIR", help="The folder to write the page to.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Server = Annotated[int, typer.Option(metavar="ID", min=1, max=2**63 - 1, help="The Discord server's id.")]
GameOption = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help="The game of a sheet that does not say, as in nyt-mini.")
]
SkipBadRows = Annotated[bool, typer.Option("--skip-bad-rows", help="Read the rest of a sheet that has bad rows.")]


def print_any_name() -> None:
    """A console that lacks a name's letters shows a stand-in for each, where printing would otherwise fail."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def print_json(figures: dict[str, Any]) -> None:
    print(json.dumps(figures, allow_nan=False))


def note(text: str) -> None:
    print(text, file=sys.stderr)


def read_file(file: Path) -> bytes:
    from bot.sheets.limits import check_size

    check_size(file.stat().st_size)
    return file.read_bytes()
