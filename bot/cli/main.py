"""The `guesswork` command. Each job imports what it needs when it runs, so that the others start at once."""

import os
import signal
import sys
import time
from contextlib import suppress

import typer

from analytics.errors import InputError
from bot.cli import database, reports, sheets, words
from bot.cli.terminal import note, print_any_name

CANNOT_START = 78
"""The exit code when the bot cannot start until a person acts (EX_CONFIG)."""

app = typer.Typer(
    help="A Discord bot that tracks daily puzzle results and says what the numbers can support.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for area in (reports, words, sheets, database):
    app.add_typer(area.commands)


@app.command()
def run() -> None:
    """Run the bot. Needs DISCORD_TOKEN, in the environment or a .env file."""
    from bot.app.run import run as run_bot
    from bot.core.settings import load_settings

    settings = load_settings()
    try:
        run_bot(settings)
    except InputError as error:
        with suppress(KeyboardInterrupt):
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            note(f"guesswork: {error}")
            time.sleep(settings.failure_pause)
        raise typer.Exit(CANNOT_START) from None


def main() -> None:
    # The models' matrices are too small to gain from threads, and idle ones would spin on the event loop's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    print_any_name()
    try:
        sys.exit(app(prog_name="guesswork", standalone_mode=False))
    except typer.TyperException as error:
        sys.exit(error.format_message() if not sys.argv[1:] else f"guesswork: {error.format_message()}")
    except InputError as error:
        sys.exit(f"guesswork: {error}")
    except OSError as error:
        sys.exit(f"guesswork: {error.filename or 'error'}: {error.strerror or error}")
