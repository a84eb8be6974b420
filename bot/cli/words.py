"""The commands about words."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.errors import InputError
from bot.cli.terminal import Json, note, print_json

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
