"""`/stats`: one player's card. Archive games count for everything but streaks and days won."""

from dataclasses import asdict, dataclass, replace

import numpy as np

from analytics.charts import card, theme
from analytics.players.course import skill_course
from analytics.players.tallies import day_wins
from bot.core.wording import count
from bot.games.wordle.puzzles import FAIL, LAUNCH, date_of, score_text
from bot.replies import names
from bot.replies.questions import Stats
from bot.replies.ratings import group_streaks, rate
from bot.replies.reply import Reply
from bot.replies.solvers import logged
from bot.results.group import Group, Solves

_UNSOLVED = ("0", "1", "2", "3", "4", "5", "6+")


@dataclass(frozen=True)
class _Crosswords:
    """Shares that only ever report success are `completions`, and stay out of the other figures."""

    puzzles: int
    clean: int
    mean_unsolved: float | None
    completions: int

    def __str__(self) -> str:
        parts = [f"{count(self.completions, 'completion')} shared"] if self.completions else []
        if self.puzzles:
            parts.insert(
                0, f"{self.puzzles:,} logged, {self.clean:,} clean, {self.mean_unsolved:.1f} unsolved on average"
            )
        return f"Crosswords: {'; '.join(parts)}."


def stats(group: Group, question: Stats) -> Reply:
    seat = group.find(question.player)
    if seat is not None:
        solves = group.solves.where(group.solves.player == seat)
        if (group.games.player == seat).any():
            return _wordle_card(group, seat, solves)
        if len(solves):
            return _crossword_card(group, seat, solves)
    who = names.written(question.player) or "that member"
    return Reply(f"No results for {who} yet. Paste a Wordle share in this server, or use `/crossword log`.")


def _wordle_card(group: Group, seat: int, solves: Solves) -> Reply:
    player, own, timely = group.players[seat], group.games.where(group.games.player == seat), group.timely
    skills = rate(group, group.games)
    skill, (low, high) = float(skills.skill[seat]), map(float, skills.interval(seat))
    surprises = own.score - skills.expected(seat, own.puzzle, without=own.score)
    days = own.puzzle + LAUNCH.toordinal()
    course = skill_course(days, surprises, skill, (high - low) / 3.92)
    counts, everyone = (np.bincount(games.score, minlength=8)[1:] for games in (own, group.games))
    streaks = group_streaks(replace(group, games=own))
    current, best = int(streaks.current[seat]), int(streaks.best[seat])
    won = int(day_wins(timely.player, timely.puzzle, timely.score, len(group.players))[seat])
    solved, mean = float(np.mean(own.score < FAIL)), float(own.score.mean())
    hard = float(own.hard[own.hard >= 0].mean()) if (own.hard >= 0).any() else None
    crosswords = _crosswords(solves) if len(solves) else None

    company = bool((everyone - counts).any())
    typical = f"; the group's typical player needs {skills.typical:.2f}" if company else ""
    lines = [
        f"needs {skill:.2f} guesses on an average day (95% range {low:.2f} to {high:.2f}){typical}.",
        f"{count(len(own), 'game')}, averaging {mean:.2f}. Win rate: {_share(solved)} solved."
        + (f" Days with the best score: {won:,}." if company else "")
        + ("" if hard is None else f" Hard mode: {_share(hard)}."),
        f"Streak: {current:,} now, {best:,} at best.",
        *([str(crosswords)] if crosswords else []),
    ]
    tiles = [(f"{len(own):,}", "games" if len(own) > 1 else "game"), (_share(solved), "solved")]
    tiles += [(f"{current:,}", "streak"), (f"{best:,}", "best streak")]
    tiles += [] if hard is None else [(_share(hard), "hard mode")]
    picture = card.draw(
        f"{names.titled(player)}: {skill:.2f} guesses on an average day",
        f"95% range {low:.2f} to {high:.2f}{typical}. {crosswords or ''}".strip(),
        "Skill allows for how hard each day was, and for luck. The band is 95%. X counts as 7.",
        tiles,
        card.Spread("Scores", theme.SCORES, counts, everyone - counts),
        course,
        _calendar(group, days, np.digitize(own.score, [4, 5, FAIL]), ("1–3", "4", "5–6", "X")),
    )
    tally = ", ".join(f"{score_text(score)}: {games:,}" for score, games in enumerate(counts.tolist(), 1))
    alt = f"A card of scores, skill over time and a calendar. {player.name[:60]} {' '.join(lines)} Scores: {tally}."
    figures = {
        "name": player.name,
        "games": len(own),
        "mean": mean,
        "skill": skill,
        "low": low,
        "high": high,
        "distribution": counts.tolist(),
        "win_rate": solved,
        "days_won": won,
        "hard_mode": hard,
        "current_streak": current,
        "best_streak": best,
        "crosswords": crosswords and asdict(crosswords),
    }
    return Reply(f"**{names.written(player)}** " + "\n".join(lines), picture, alt, figures)


def _crossword_card(group: Group, seat: int, solves: Solves) -> Reply:
    player, totals = group.players[seat], _crosswords(solves)
    text = f"**{names.written(player)}** has no Wordle results yet.\n{totals}"
    figures = {"name": player.name, "games": 0, "crosswords": asdict(totals)}
    if not totals.puzzles:
        return Reply(f"{text}\nUse `/crossword log` to record unsolved clues as well, and get a card.", figures=figures)
    counted = logged(group.solves)
    own, others = (
        np.bincount(np.minimum(counted.unsolved[rows], len(_UNSOLVED) - 1), minlength=len(_UNSOLVED))
        for rows in (counted.player == seat, counted.player != seat)
    )
    dated = solves.where(solves.day > 0)
    tiles = [(f"{totals.puzzles:,}", "logged"), (_share(totals.clean / totals.puzzles), "clean")]
    tiles += [(f"{totals.mean_unsolved:.1f}", "mean unsolved")]
    tiles += [(f"{totals.completions:,}", "completions")] if totals.completions else []
    picture = card.draw(
        f"{names.titled(player)} finished {totals.clean:,} of {count(totals.puzzles, 'crossword')}",
        "",
        "Plain counts. Completion shares only ever report success, so they are counted apart.",
        tiles,
        card.Spread("Clues unsolved", _UNSOLVED, own, others),
        None,
        _calendar(group, dated.day, np.digitize(dated.unsolved, [1, 2, 5]), ("0", "1", "2–4", "5+")),
    )
    return Reply(text, picture, f"A card of {player.name[:60]}'s unsolved clues. {totals}", figures)


def _crosswords(solves: Solves) -> _Crosswords:
    unsolved = logged(solves).unsolved
    mean = float(unsolved.mean()) if len(unsolved) else None
    return _Crosswords(len(unsolved), int((unsolved == 0).sum()), mean, int(solves.completion.sum()))


def _calendar(
    group: Group, days: np.ndarray, grades: np.ndarray, legend: tuple[str, str, str, str]
) -> card.Calendar | None:
    """The past year or, for someone who stopped before it, their last one."""
    if not len(days):
        return None
    today, latest = date_of(group.today).toordinal(), int(days.max())
    if latest > today - 365:
        return card.Calendar("The past year", max(today, latest), days, grades, legend)
    return card.Calendar("Last year played", latest, days, grades, legend)


def _share(share: float) -> str:
    """A share of past games, never rounded to all or none."""
    if share == 1:
        return "all"
    return f"{min(max(share, 0.01), 0.99):.0%}" if share else "0%"
