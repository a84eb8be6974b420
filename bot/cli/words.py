"""The commands about words."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from analytics.errors import InputError
from bot.cli.terminal import Json, SkipBadRows, note, print_json
from bot.core.clock import system_clock
from bot.core.wording import plain

commands = typer.Typer()


@commands.command()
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
            print_json(forecast_figures(result))
        else:
            print(forecast_text(result))
        if as_json and not result.familiar:
            note(f"{result.word} is an unfamiliar word, so its forecast is less sure.")


@commands.command()
def luck(
    file: Annotated[Path, typer.Argument(metavar="FILE")], as_json: Json = False, skip_bad_rows: SkipBadRows = False
) -> None:
    """The guesses that skill and luck saved in each Wordle of a sheet with `word`, and `grid` or `guesses`."""
    from analytics.words.luck.judging import in_tenths
    from bot.figures.sheet_luck import judge_sheet
    from bot.games.registry import WORDLE
    from bot.transfers.files import read_file
    from bot.transfers.uploads import Upload

    found = read_file(Upload(file, skip_bad_rows=skip_bad_rows, any_size=True), system_clock(), every_row=True)
    games, notes = judge_sheet(found)
    for line in notes:
        note(line)
    for name, puzzle, judged in games:
        par, saved = round(judged.par, 1), round(judged.luck, 1)
        if as_json:
            shown = {"player": name, "puzzle": puzzle, "par": judged.par, "skill": judged.skill}
            print_json(shown | asdict(judged))
        else:
            span = "" if judged.exact else f" ({judged.low:+.1f} to {judged.high:+.1f})"
            rows = " ".join(f"{one:+.1f}" for one in in_tenths([row.luck for row in judged.rows], judged.luck))
            game = f"{plain(name)}, Wordle {puzzle}, {WORDLE.write(judged.score if judged.score < 7 else None)}"
            print(f"{game}: par {par}, skill {par - judged.score - saved:+z.1f}, luck {saved:+z.1f}{span}; rows {rows}")


@commands.command()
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
