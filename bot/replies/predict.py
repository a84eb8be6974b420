"""`/predict` and `/difficulty`."""

from dataclasses import dataclass
from typing import Any

from analytics import words
from analytics.charts import difficulty as difficulty_chart
from analytics.charts import forecast as forecast_chart
from analytics.charts.theme import SCORES
from analytics.words import Forecast
from bot.core.wording import chance, chances, count, terse
from bot.figures.predictions import Scores, prediction_of
from bot.figures.words import forecast_of
from bot.replies import names
from bot.replies.dispatch import answers
from bot.replies.forecasts import UNFAMILIAR, forecast_figures
from bot.replies.questions.players import Difficulty, Predict
from bot.replies.reply import Choice, Reply
from bot.results.group import Group

_LIVE = "While a puzzle is live it gets the figures of over 100 words about as hard, so that they give nothing away."


@dataclass(frozen=True)
class _Subject:
    """What was asked about. Any typed word may be today's, so all are hidden alike."""

    forecast: Forecast
    puzzle: int | None

    @property
    def typed(self) -> bool:
        return self.puzzle is None

    @property
    def live(self) -> bool:
        return not self.forecast.word

    @property
    def drawn(self) -> str:
        word = self.forecast.word.upper()
        return word if self.typed else f"Wordle {self.puzzle:,}" + (word and f" ({word})")

    @property
    def spoken(self) -> str:
        """For alt text, which no spoiler can hide."""
        return "the word" if self.typed else self.drawn

    def veiled(self, text: str) -> str:
        return f"||{text}||" if self.typed and text else text

    @property
    def doubt(self) -> str:
        return "" if self.forecast.familiar else self.veiled(UNFAMILIAR)

    @property
    def figures(self) -> dict[str, Any]:
        return forecast_figures(self.forecast) | ({"word": None, "familiar": None} if self.live else {})


def _subject(group: Group, asked: str | int) -> _Subject | None:
    if isinstance(asked, str):
        return _Subject(words.forecast(asked), None)
    return _Subject(forecast, asked) if (forecast := forecast_of(group, asked)) else None


def _missing(puzzle: str | int) -> Reply:
    return Reply(
        f"I could not look up the word of Wordle {puzzle:,}, so I cannot judge it yet. "
        "Try again in a few minutes, or give me any word with the `word` option."
    )


def _population(name: str, scores: Scores, real: bool = False) -> forecast_chart.Population:
    labels = [terse(text) for text in chances(scores.shares.tolist())]
    if scores.counts is not None:
        labels = [f"{games:,}" if games else "–" for games in scores.counts.tolist()]
    return forecast_chart.Population(name, scores.shares, labels, scores.mean, real)


@answers
def predict(question: Predict, group: Group) -> Reply:
    if not (subject := _subject(group, question.subject)):
        return _missing(question.subject)
    forecast, index = subject.forecast, group.find(question.player)
    found = prediction_of(group, forecast, subject.puzzle, index)
    bars, rows = _population("World", Scores(forecast.distribution)), []
    spread = ", ".join(map("{}: {}".format, SCORES, chances(forecast.distribution.tolist())))
    likely = f"{forecast.mean_low:.1f} to {forecast.mean_high:.1f}"
    title = f"{subject.drawn} should take about {forecast.mean:.1f} guesses"
    subtitle = f"{forecast.difficulty.capitalize()}. The world's average is likely {likely}."
    estimates, real, figures = [], [], subject.figures
    if found.server:
        rows.append(_population("This server", found.server))
        estimates.append(f"Estimate for this server: {found.server.mean:.1f}.")
        figures["server"] = found.server.shares.tolist()
    if found.player and index is not None:
        player = group.players[index]
        bars, rows = _population(names.drawn(player), found.player), [bars, *rows]
        title = f"{subject.drawn} should take {names.titled(player)} about {found.player.mean:.1f}"
        estimates.append(f"For {names.written(player)}: {found.player.mean:.1f}.")
        figures["player"] = found.player.shares.tolist()
    elif question.player:
        estimates.append(f"{names.written(question.player)} has no games here yet.")
    if found.scored_by_world:
        rows += [] if found.player else [_population("World scored", found.scored_by_world, real=True)]
        real.append(f"the world averaged {found.scored_by_world.mean:.1f}")
    if (here := found.scored_here) and here.counts is not None:
        rows.append(_population("We scored", here, real=True))
        real.append(f"we averaged {here.mean:.1f} over {count(int(here.counts.sum()), 'game')}")
        figures["scored"] = here.counts.tolist()
    lines = [
        f"**{subject.veiled(subject.drawn)} is {forecast.difficulty}**: the world should average about "
        f"{forecast.mean:.1f} guesses.",
        real and f"{'So far' if subject.live else 'In fact'} {' and '.join(real)}.",
        " ".join([*estimates, subject.doubt]).strip(),
    ]
    details = [
        f"The world's forecast: {spread}. Its average has a 90% range of {likely}, with X as 7.",
        "It comes from a model of how people play, fitted to NYT's players. The server's and a player's forecasts move "
        "it by their estimated level.",
        *[_LIVE] * subject.live,
    ]
    return Reply(
        "\n".join(line for line in lines if line),
        forecast_chart.draw(title, subtitle, bars, None if found.player else (forecast.low, forecast.high), rows),
        f"Bar chart of the guesses that {subject.spoken} should take. For the world's players: {spread}.",
        figures,
        spoiler=subject.typed,
        details="\n".join(details),
        controls=(Choice("How hard, and why", Difficulty(question.subject)),),
    )


@answers
def difficulty(question: Difficulty, group: Group) -> Reply:
    if not (subject := _subject(group, question.subject)):
        return _missing(question.subject)
    forecast = subject.forecast
    hard = forecast.percentile >= 0.5
    reasons = sorted(() if subject.live else words.reasons(forecast.word), key=lambda reason: reason.harder != hard)
    side, part = ("harder", forecast.percentile) if hard else ("easier", 1 - forecast.percentile)
    standing = f"{side} than {'about ' * subject.live}{chance(part)} of likely answers"
    why = [
        f"{heading}: {'; '.join(texts)}."
        for heading, harder in (("Harder", True), ("Easier", False))[:: 1 if hard else -1]
        if (texts := [reason.text.replace("_", "\\_") for reason in reasons if reason.harder == harder])
    ]
    lines = [
        f"**{subject.veiled(subject.drawn)} is {forecast.difficulty}**: {standing}, at about "
        f"{forecast.mean:.1f} guesses.",
        "The reasons would be hints, so they wait until it has ended everywhere." * subject.live,
        subject.veiled(" ".join(why)),
        subject.doubt,
    ]
    easy, medium = words.landscape().cuts
    details = (
        "The three classes come from K-Prototypes clustering of spelling and play. A word is easy below "
        f"{easy:.2f} expected guesses and hard above {medium:.2f}. This one's forecast is {forecast.mean:.2f}, with a "
        f"90% range of {forecast.mean_low:.2f} to {forecast.mean_high:.2f}. {_LIVE * subject.live}"
    )
    title = f"{subject.drawn} is {forecast.difficulty}"
    return Reply(
        "\n".join(filter(None, lines)),
        difficulty_chart.draw(title, f"{standing.capitalize()}.", words.landscape(), forecast, reasons),
        f"Histogram of expected guesses for all likely answers: {subject.spoken} is {forecast.difficulty}, {standing}.",
        subject.figures | {"reasons": [reason.text for reason in reasons]},
        spoiler=subject.typed,
        details=details.strip(),
        controls=(Choice("Forecast", Predict(question.subject)),),
    )
