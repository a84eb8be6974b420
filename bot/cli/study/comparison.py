"""The section that opens a study: its headline figures, each under whose it is."""

import numpy as np

from analytics.study import class_check, diagnostics
from analytics.words.scale import SCORES
from bot.cli.study.findings import Findings
from bot.cli.study.prose import day, paragraphs, table
from bot.cli.study.published import OURS, PAPER, PAPER_DAY, PUBLISHED, REBUILT
from bot.games.wordle.puzzles import puzzle_on
from bot.replies.reply import Reply


def side_by_side(found: Findings, arima: diagnostics.PaperArima, classes: class_check.Checked | str) -> Reply:
    rebuilt, ours = arima.forecast, found.reports
    mix = found.chain.mix(np.array([puzzle_on(found.until)], float))[0][0]
    rows = [
        ("Day forecast", PAPER_DAY, day(found.until), day(found.until)),
        ("Reports", *(f"{one:,.0f}" for one in (PAPER.reports, rebuilt.expected[-1], ours.expected[-1]))),
        (
            "90% interval",
            f"{PAPER.low:,} to {PAPER.high:,}",
            *(f"{one.low[-1]:,.0f} to {one.high[-1]:,.0f}" for one in (rebuilt, ours)),
        ),
        ("Mix of strategies", f"{PAPER.mix}", f"{mix:.2f}", "not used"),
    ]
    for at, forecast in enumerate(found.forecasts):
        word, printed = forecast.word.upper(), forecast.word == PAPER.word
        mean, difficulty = (f"{PAPER.distribution @ SCORES:.2f}", PAPER.difficulty) if printed else ("none", "none")
        rows += [
            (f"{word}'s mean score", mean, f"{found.chain_forecasts[at] @ SCORES:.2f}", f"{forecast.mean:.2f}"),
            (
                f"{word}'s class",
                difficulty,
                "none" if isinstance(classes, str) else classes.asked[at],
                forecast.difficulty,
            ),
        ]
    text = paragraphs(
        "**Cite only the first column as the paper's.** Its figures come from the contest's file of 2022, whatever "
        "file this is. The second is our re-implementation of its methods on this file: the paper leaves steps open, "
        "so the two differ. The third, and every figure below that is not marked as published, is Guesswork's.",
        table(["", PUBLISHED, REBUILT, OURS], rows),
        "The published mean is worked out from the paper's percentages, with X as 7.",
    )
    return Reply(text)
