"""`/form`: a player's run against expectation, their next score and their most surprising games."""

from typing import Any

import numpy as np

from analytics import words
from analytics.charts import form as chart
from analytics.players.form import FEWEST_GAMES, SOLVED, TRAINING_GRIDS, Run, colours, read_run, surprising_games
from analytics.players.ordinal import SCORES
from bot.core.wording import chance, count
from bot.games.wordle.puzzles import score_text
from bot.replies import names
from bot.replies.questions import Form
from bot.replies.ratings import rate
from bot.replies.reply import Reply
from bot.results.group import Group

_RECENT = 10
_FEWEST_GRIDS = 40
_VERDICTS = {
    "too few": ("{}: too early to judge form", f"It takes {FEWEST_GAMES} games to look for a pattern."),
    "no pattern": ("No pattern in {}'s form", "Good and bad days follow each other as they would by chance."),
    "hot and cold": ("{} really runs hot and cold", "Good days and bad days come in runs, more than chance explains."),
    "other pattern": ("{}'s form has a pattern, but not streaks", "Recent games say something about the next one."),
}


def form(group: Group, question: Form) -> Reply:
    seat = group.find(question.player)
    if seat is None or not len(own := group.games.where(group.games.player == seat)):
        who = names.written(question.player) or "that member"
        return Reply(f"No Wordle results for {who} yet. Paste a share in this server.")
    player, skills = group.players[seat], rate(group, group.games)
    word = group.answers.get(group.today) if own.puzzle[-1] < group.today else None
    coming = skills.predict(seat, forecasts=words.expected_scores([word])[0])
    run = read_run(own.score, skills.predict(seat, own.puzzle, without=own.score), coming)
    headline, meaning = _VERDICTS[run.verdict]
    likeliest, mean = int(run.forecast.argmax()), float(run.forecast @ SCORES)
    remarks, surprises = _surprises(group, seat)
    lines = [
        f"**{headline.format(names.written(player))}.** {meaning}",
        _lately(run),
        f"Next game: about {mean:.1f} guesses; most likely {score_text(likeliest + 1)}/6 "
        f"({chance(run.forecast[likeliest])}).",
        *remarks,
    ]
    picture = chart.draw(
        headline.format(names.titled(player)),
        _lately(run),
        "Expectation allows for skill and the day. Forecast by context-tree weighting.",
        own.score[-_RECENT:],
        run.beaten[-_RECENT:],
        run.forecast,
    )
    alt = (
        f"Bar charts of the latest games against expectation, and of the next score. "
        f"{headline.format(player.name[:60])}. {lines[1]} {lines[2]}"
    )
    figures = {"name": player.name, "games": len(own), "verdict": run.verdict, "streakiness": run.streakiness}
    return Reply("\n".join(lines), picture, alt, figures | {"forecast": run.forecast.tolist(), "surprises": surprises})


def _lately(run: Run) -> str:
    recent = run.beaten[-_RECENT:]
    lead = float(recent.mean())
    games = f"Last {len(recent)} games" if len(recent) > 1 else "Last game"
    if abs(lead) < 0.05:
        return f"{games}: as expected."
    average = " on average" if len(recent) > 1 else ""
    return f"{games}: {abs(lead):.1f} guesses {'better' if lead > 0 else 'worse'} than expected{average}."


def _surprises(group: Group, seat: int) -> tuple[list[str], list[dict[str, Any]]]:
    games = group.games.where(group.games.grid > 0)
    own = np.flatnonzero(games.player == seat)
    if not len(own):
        return ["Paste shares with their grids to see the most surprising games."], []
    if len(games) < _FEWEST_GRIDS:
        return [f"Surprising games take {_FEWEST_GRIDS} grids in this server; it has {len(games)}."], []
    # The model learns from the server's latest grids, so only those and the player's own are unpacked.
    games = games.where((games.player == seat) | (np.arange(len(games)) >= len(games) - 2 * TRAINING_GRIDS))
    grids = games.grid_rows()
    found = surprising_games(grids, games.puzzle, np.flatnonzero(games.player == seat))
    if not found:
        return ["No grid is a real surprise."], []
    lines, figures = [f"Most surprising of {count(len(own), 'grid')}:"], []
    for one in found:
        puzzle, odds = int(games.puzzle[one.game]), int(float(f"{1 / one.chance:.2g}"))
        word = f" ({shown.upper()})" if (shown := group.shown_word(puzzle)) else ""
        lines.append(f"- Wordle {puzzle:,}{word}, a 1-in-{odds:,} game: {_twist(grids[one.game].tolist(), one.row)}.")
        figures.append({"puzzle": puzzle, "row": one.row + 1, "chance": one.chance})
    return lines, figures


def _twist(rows: list[int], row: int) -> str:
    after = "the answer" if rows[row] == SOLVED else _squares(rows[row])
    return f"from {_squares(rows[row - 1])} to {after} at guess {row + 1}" if row else f"{after} at the first guess"


def _squares(row: int) -> str:
    found = [count(number, colour) for number, colour in zip(colours(row), ("green", "yellow"), strict=True) if number]
    return " and ".join(found) or "all grey"
