"""A word's forecast as JSON and as terminal text. Nothing here draws, so `guesswork predict` starts quickly."""

from typing import Any

from analytics.words import Forecast
from bot.games.wordle.puzzles import score_text

UNFAMILIAR = "It is an unfamiliar word, so this forecast is less sure."


def forecast_figures(forecast: Forecast) -> dict[str, Any]:
    shares = {name: getattr(forecast, name).tolist() for name in ("distribution", "low", "high")}
    rest = ("mean", "mean_low", "mean_high", "difficulty", "percentile", "familiar")
    return {"word": forecast.word, **shares, **{name: getattr(forecast, name) for name in rest}}


def forecast_text(forecast: Forecast) -> str:
    lines = [
        f"{forecast.word.upper()} is {forecast.difficulty}: {forecast.mean:.2f} guesses "
        f"(90% range {forecast.mean_low:.2f} to {forecast.mean_high:.2f}).",
        *([] if forecast.familiar else [UNFAMILIAR]),
    ]
    for score, (share, low, high) in enumerate(zip(forecast.distribution, forecast.low, forecast.high, strict=True), 1):
        lines.append(
            f"  {score_text(score)} {share:6.1%} ({low:5.1%} to {high:5.1%}) {'#' * round(share * 80)}".rstrip()
        )
    return "\n".join(lines)
