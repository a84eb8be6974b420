"""A study: its figures at once, and its sections when they are asked for."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from functools import cached_property
from typing import Any

from bot.cli.study.findings import Findings, investigate
from bot.cli.study.published import PAPER
from bot.cli.study.table import read_table
from bot.games.wordle.puzzles import date_of
from bot.replies.forecasts import forecast_figures
from bot.replies.reply import Reply
from bot.replies.trends import regression_figures, turnout_figures

WORDS = ("eerie",)


@dataclass(frozen=True)
class Study:
    findings: Findings

    @cached_property
    def figures(self) -> dict[str, Any]:
        """What `--json` prints."""
        found, fitted = self.findings, self.findings.regression
        return {
            "problems": [asdict(one) | {"date": one.date.isoformat(), "row": one.rows[0]} for one in found.problems],
            "reports": turnout_figures(found.reports, date_of(int(found.days.puzzle[-1]) + 1)),
            "hard_mode": [] if isinstance(fitted, str) else regression_figures(fitted.drift + fitted.attributes),
            "words": [
                forecast_figures(ours) | {"paper": shares.tolist()}
                for ours, shares in zip(found.forecasts, found.chain_forecasts, strict=True)
            ],
            "published": asdict(PAPER),
        }

    @cached_property
    def sections(self) -> list[tuple[str, Reply]]:
        """Headings with CommonMark and pictures. Only these need the diagnostics, which take most of the time."""
        from analytics.study.diagnostics import paper_arima
        from bot.cli.study import comparison, count_sections, word_sections

        found = self.findings
        classes = word_sections.paper_classes(found)
        arima = paper_arima(found.days.daily_reports(), len(found.reports.expected))
        return [
            ("Whose figures are whose", comparison.side_by_side(found, arima, classes)),
            ("The table and its problems", count_sections.problems(found)),
            ("How many will report", count_sections.reports(found, arima)),
            ("Hard mode", count_sections.hard_mode(found)),
            *(
                (f"Scores for {ours.word.upper()}", word_sections.scores(found, at))
                for at, ours in enumerate(found.forecasts)
            ),
            ("How far to trust the score forecasts", word_sections.accuracy(found)),
            ("The two strategies", word_sections.strategies(found)),
            ("Easy, medium and hard", word_sections.classes(found, classes)),
            ("Remarkable words", word_sections.remarkable(found)),
            ("Sensitivity", word_sections.sensitivities(found, classes)),
        ]


def study(data: bytes, until: date | None = None, words: Sequence[str] = ()) -> Study:
    """The paper's four tasks on a file of daily results: by default to 60 days past its end, and for EERIE."""
    return Study(investigate(read_table(data), until, words or WORDS))
