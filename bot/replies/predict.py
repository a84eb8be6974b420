"""`/predict` and `/difficulty`, and the spoiler rule for both."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from analytics import words
from analytics.charts import difficulty as difficulty_chart
from analytics.charts import forecast as forecast_chart
from analytics.charts.theme import SCORES
from analytics.words import Forecast
from bot.core.wording import chance, count
from bot.games.wordle.puzzles import FAIL
from bot.replies import names
from bot.replies.forecasts import UNFAMILIAR, forecast_figures
from bot.replies.questions import Difficulty, Predict
from bot.replies.ratings import rate
from bot.replies.reply import Reply
from bot.results.group import Group

_GUESSES = np.arange(1, FAIL + 1)


@dataclass(frozen=True)
class _Subject:
    """A word, and what may be said of it where. Any typed word may be today's, so all are hidden alike."""

    forecast: Forecast
    puzzle: int | None
    live: bool

    @property
    def typed(self) -> bool:
        return self.puzzle is None

    @property
    def drawn(self) -> str:
        word = self.forecast.word.upper()
        return word if self.typed else f"Wordle {self.puzzle:,}" + ("" if self.live else f" ({word})")

    @property
    def written(self) -> str:
        return self.veiled(self.drawn)

    @property
    def spoken(self) -> str:
        """For alt text, which no spoiler can hide."""
        return "the word" if self.typed else self.drawn

    def veiled(self, text: str) -> str:
        return f"||{text}||" if self.typed else text

    def hints(self, *phrases: str) -> list[str]:
        """A line that says something of the word's spelling or use; none for a live puzzle."""
        text = " ".join([*phrases, *([] if self.forecast.familiar else [UNFAMILIAR])])
        return [self.veiled(text)] if text and not self.live else []

    @property
    def figures(self) -> dict[str, Any]:
        return forecast_figures(self.forecast) | ({"word": None, "familiar": None} if self.live else {})


def _subject(group: Group, asked: str | int) -> _Subject | None:
    if isinstance(asked, str):
        return _Subject(words.forecast(asked), None, live=False)
    word = group.answers.get(asked)
    return _Subject(words.forecast(word), asked, group.is_live(asked)) if word else None


def _missing(puzzle: str | int) -> Reply:
    return Reply(
        f"I could not look up the word of Wordle {puzzle:,}, so I cannot judge it yet. "
        "Try again in a few minutes, or give me any word with the `word` option."
    )


def predict(group: Group, question: Predict) -> Reply:
    if not (subject := _subject(group, question.subject)):
        return _missing(question.subject)
    forecast, games = subject.forecast, group.games
    populations = [("World", forecast.distribution)]
    lines = [
        f"**{subject.written} is {forecast.difficulty}**: the world should average {forecast.mean:.2f} guesses "
        f"(likely {forecast.mean_low:.2f} to {forecast.mean_high:.2f}), and {chance(forecast.distribution[-1])} fail."
    ]
    figures = subject.figures
    # The forecast of a puzzle is made without that puzzle's own games.
    others = games if subject.puzzle is None else games.where(games.puzzle != subject.puzzle)
    skills = rate(group, others) if len(others) else None
    player = group.find(question.player)
    if skills:
        shares = skills.shift(forecast.distribution)
        populations.append(("This server", shares))
        lines.append(f"This server's typical player: {shares @ _GUESSES:.2f}.")
        figures["server"] = shares.tolist()
    if skills and player is not None and skills.games[player]:
        shares = skills.shift(forecast.distribution, player)
        populations.append((names.drawn(group.players[player]), shares))
        lines[-1] += f" {names.written(group.players[player])}: {shares @ _GUESSES:.2f}."
        figures["player"] = shares.tolist()
    elif question.player:
        lines.append(f"{names.written(question.player)} has no other games here to forecast from.")
    scored = None
    if subject.puzzle is not None and len(played := games.between(subject.puzzle, subject.puzzle)):
        scored = np.bincount(played.score, minlength=FAIL + 1)[1:]
        lines.append(f"What happened here: {played.score.mean():.2f} over {count(len(played), 'game')}.")
        figures["scored"] = scored.tolist()
    title = f"{subject.drawn} should take about {forecast.mean:.1f} guesses"
    likely = f"{forecast.mean_low:.1f} to {forecast.mean_high:.1f}"
    subtitle = f"{forecast.difficulty.capitalize()}. The world's average is likely {likely}."
    picture = forecast_chart.draw(title, subtitle, populations, (forecast.low, forecast.high), scored)
    spread = ", ".join(f"{score}: {chance(share)}" for score, share in zip(SCORES, forecast.distribution, strict=True))
    alt = f"Bar chart of the guesses that {subject.spoken} should take the world's players. {spread}."
    return Reply("\n".join(lines + subject.hints()), picture, alt, figures, spoiler=subject.typed)


def difficulty(group: Group, question: Difficulty) -> Reply:
    if not (subject := _subject(group, question.subject)):
        return _missing(question.subject)
    forecast = subject.forecast
    found = () if subject.live else words.reasons(forecast.word)
    reasons = sorted(found, key=lambda reason: reason.harder != (forecast.percentile >= 0.5))
    side, share = ("harder", forecast.percentile) if forecast.percentile >= 0.5 else ("easier", 1 - forecast.percentile)
    standing = f"{side} than {chance(share)} of likely answers"
    why = [
        f"{heading}: {'; '.join(texts)}."
        for heading, harder in (("Harder", True), ("Easier", False))[:: 1 if forecast.percentile >= 0.5 else -1]
        if (texts := [reason.text.replace("_", "\\_") for reason in reasons if reason.harder == harder])
    ]
    lines = [f"**{subject.written} is {forecast.difficulty}**: {standing}, at about {forecast.mean:.1f} guesses."]
    lines += ["The reasons would be hints, so they wait until it has ended everywhere."] if subject.live else []
    title = f"{subject.drawn} is {forecast.difficulty}"
    picture = difficulty_chart.draw(title, f"{standing.capitalize()}.", words.landscape(), forecast, reasons)
    alt = (
        f"Histogram of expected guesses for all likely answers: {subject.spoken} is {forecast.difficulty}, {standing}."
    )
    figures = subject.figures | {"reasons": [reason.text for reason in reasons]}
    return Reply("\n".join(lines + subject.hints(*why)), picture, alt, figures, spoiler=subject.typed)
