"""`/crossword puzzles`: the crosswords and series that a group found hardest."""

from collections.abc import Callable
from typing import Any

from analytics.charts import hardest as chart
from analytics.charts.lettering import drawable
from bot.core.dates import written
from bot.core.wording import count, escape, listing, plain
from bot.figures.crosswords import Hardness, find_series, hardest_of, series_name, series_tried, solves_of
from bot.games.registry import CROSSWORD
from bot.replies.dispatch import answers
from bot.replies.menus import menu
from bot.replies.phrases import fitted
from bot.replies.questions import Question
from bot.replies.questions.players import CrosswordPuzzles
from bot.replies.reply import Menu, Reply
from bot.results.columns import Results
from bot.results.group import Group

FLATTERING = "Completion shares only ever report success, so this flatters."
_SERIES_DRAWN = 4


def series_menu(
    group: Group, solves: Results, current: int | None, asking: Callable[[str | None], Question]
) -> tuple[Menu, ...]:
    tried = [series_name(group, series) for series in series_tried(solves)]
    if len(tried) < 2 and not solves.completion.any():
        return ()
    labels = {"": "All series"} | {name: plain(name) for name in tried}
    return menu(
        "Series", labels, "" if current is None else series_name(group, current), lambda name: asking(name or None)
    )


@answers
def crossword_puzzles(question: CrosswordPuzzles, group: Group) -> Reply:
    chosen = find_series(group, question.series) if question.series else None
    asked, controls = solves_of(group, chosen), series_menu(group, solves_of(group, None), chosen, CrosswordPuzzles)
    if not len(asked):
        return Reply(f"No counts of unsolved clues yet. {CROSSWORD.example}", controls=controls)
    if not (found := hardest_of(group, chosen)):
        text = f"None stands out as hard: no clue was left unsolved in {count(len(asked), 'attempt')}."
        return Reply(f"{text} {FLATTERING}" if asked.completion.any() else text, controls=controls)

    top, series, toughest = found.puzzles[0], found.series, found.hardest_series
    finding = f"{'looks' if found.close else 'was'} the hardest crossword"
    headline, *lines = [
        f"**{escape(_name(group, top))} {finding}**: {top.average:.1f} clues unsolved on average in "
        f"{count(top.tries, 'attempt')}, or an estimated {top.unsolved:.1f} for a typical solver.",
        *([f"{escape(_name(group, found.puzzles[1]))} is too close behind to be sure."] if found.close else []),
        *([f"The hardest series looks to be {escape(_name(group, toughest))}."] if toughest else []),
    ]
    puzzles = [_row(group, one) for one in found.puzzles]
    picture = chart.draw(
        f"{chart.name(puzzles[0])} {finding}",
        "Estimated clues that the group's typical solver would leave unsolved.",
        puzzles,
        [_row(group, one, "All ") for one in series[:_SERIES_DRAWN]],
    )
    details = [
        "Solvers, series and crosswords are fitted together, so a crossword tried only by the best is not taken for "
        "easy. Estimated clues unsolved by the typical solver, with 95% ranges:",
        *(
            f"- {escape(_name(group, one))}: {one.unsolved:.1f} ({one.low:.1f} to {one.high:.1f}), from "
            + count(one.tries, "attempt")
            for one in found.puzzles + series
        ),
    ]
    alt = listing([f"{plain(_name(group, one))}: {one.unsolved:.1f}" for one in found.puzzles + series], 800)
    return Reply(
        fitted(headline, lines)[0],
        picture,
        f"The hardest crosswords and series, in estimated clues unsolved. {alt}.",
        {
            "puzzles": [_figures(group, one) for one in found.puzzles],
            "series": [_figures(group, one) for one in series],
        },
        details="\n".join(details),
        controls=controls,
    )


def _name(group: Group, entry: Hardness) -> str:
    if entry.number or entry.day:
        return CROSSWORD.title(entry.number, entry.day, group.series[entry.series])
    return series_name(group, entry.series)


def _row(group: Group, entry: Hardness, before: str = "") -> chart.Row:
    edition = f"{entry.number:,}" if entry.number else written(entry.day) if entry.day else ""
    series = drawable(series_name(group, entry.series) if before else group.series[entry.series] or CROSSWORD.name)
    return chart.Row(before + series, edition, entry.unsolved, entry.low, entry.high)


def _figures(group: Group, entry: Hardness) -> dict[str, Any]:
    return {"name": _name(group, entry)} | {name: getattr(entry, name) for name in ("unsolved", "low", "high", "tries")}
