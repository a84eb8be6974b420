"""`/leaderboard`: a contest on points, or a judgement of skill, for any game."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from analytics.errors import InputError
from analytics.players.verdicts import verdict
from analytics.standings.ranks import rank_counts
from bot.core.seasons import NamedPeriod
from bot.core.wording import chance, count, escape
from bot.figures.boards import Estimates, by_average, by_skill
from bot.figures.contests import contest_of, game_keyed, key_of
from bot.figures.periods import period_named
from bot.figures.tallies import averages_of, contested, games_of, games_played, streak_games, streaks_of
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.replies import names, phrases
from bot.replies.boards import OVERALL_RANKINGS, Board, board_reply, menus
from bot.replies.dispatch import answers
from bot.replies.league import league_board
from bot.replies.questions.contests import Leaderboard
from bot.replies.reply import Reply
from bot.results.group import Group

_FEW_DAYS = 7
"""Up to this many days, their scores say more than intervals do."""


@answers
def leaderboard(question: Leaderboard, group: Group) -> Reply:
    period = period_named(group, question.period)
    game = game_keyed(group, question.game or (period.season.game if period.season else None))
    by = question.by or ("skill" if game and period.unit in ("all", "year") else "points")
    if game is None and by not in OVERALL_RANKINGS:
        raise InputError(f"Games are scored differently, so there is no overall board by {by}. Pick one game.")
    results = [group.results(one, period.dates).timely for one in games_of(group, game)]
    if not any(len(one if by == "streak" else one.logged) for one in results):
        when = "yet" if period.unit == "all" else escape(period.label)
        advice = f" {phrases.how_to_play(group, game)}" if period.dates.last >= group.today else ""
        if game and any(map(len, results)):
            advice += " Completion shares count only for `by:streak`."
        elif game and len(group.results(game, period.dates)):
            advice += " Archive plays stay off the boards."
        controls = menus(group, replace(question, game=key_of(game), period=period.key), period, by)
        return Reply(
            f"No {f'{game.name} ' if game else ''}results {when}.{advice}", controls=controls * bool(group.games)
        )
    if by == "points":
        board = league_board(contest_of(group, game, period))
    elif by == "wins" or game is None:
        board = _by_wins(group, game, period)
    else:
        board = {"skill": _by_skill, "average": _by_average, "streak": _by_streak}[by](group, game, period)
    return board_reply(group, question, game, period, by, board)


def _whole(values: np.ndarray) -> Callable[[int], str]:
    return lambda player: f"{values[player]:,}"


def _by_wins(group: Group, game: Game | None, period: NamedPeriod) -> Board:
    contest = contest_of(group, game, period)
    wins, games = contest.table.wins, contest.table.games
    return Board(
        rank_counts(wins, games),
        wins,
        games,
        {"Wins": _whole(wins), "Games": _whole(games)},
        lambda player: f"{count(wins[player], 'win')} from {count(games[player], 'game')}",
        key="A win is the best score on a puzzle that two or more played.",
        details=["All who tie for a puzzle's best score win it. A failure never wins, and nor does a lone player."],
        remark="A win takes a rival on the same puzzle." * (not contest.table.contested_days),
        days_of=contest if game and len(contest.days) <= _FEW_DAYS else None,
    )


def _by_streak(group: Group, game: Game, period: NamedPeriod) -> Board:
    runs, games = streaks_of(group, game, period.dates), streak_games(group, game, period.dates)
    now = {"Now": _whole(runs.current)} if period.dates.last >= group.today else {}
    kept = "with a clean solve" if game.has_series else "solved" if game.scale.can_fail else "played"
    return Board(
        rank_counts(runs.best, games),
        runs.best,
        games,
        {"Longest": _whole(runs.best), **now, "Games": _whole(games)},
        lambda player: f"{count(runs.best[player], 'day')} in a row",
        key=f"Days in a row {kept}.",
        details=[f"A streak is a run of days {kept}, by the puzzles' own dates. Archive plays do not count."],
    )


def _by_skill(group: Group, game: Game, period: NamedPeriod) -> Board:
    estimates = by_skill(group, game, period.dates)
    board, skill = _by_estimates(group, game, period, estimates), estimates.skill
    real = averages_of(group, game, period.dates)
    heading, games = _average_name(game), board.games
    columns = {heading: lambda player: game.figure(real[player]), "Games": _whole(games)}

    def describe(player: int) -> str:
        estimate = f" (skill estimate {game.figure(skill.estimate[player])})"
        return _average_text(game, real[player], games[player]) + estimate * int(games[player] > _FEW_DAYS)

    method = (
        "**Skill** is an estimate of the score to expect now on an average puzzle. It allows for how hard each puzzle "
        "was, for who else played it and for luck, so with few games it stays close to the group's usual score."
    ) + " Recent grids sharpen it, and nobody loses by sharing none." * (game is WORDLE)
    board = replace(board, describe=describe, details=[method, *board.details])
    if board.days_of:
        key = "Gold won that day. The order allows for luck and for hard days."
        return replace(board, columns=columns, key=key, bars=False)
    better = "right" if game.scale.higher_is_better else "left"
    ranked = board.standings.ranks > 0
    return replace(
        board,
        columns={"Skill": lambda player: game.figure(skill.estimate[player]) if ranked[player] else "–", **columns},
        key=f"Dots: estimated skill, better to the {better}. Bars: where it probably lies.",
        interval=skill.interval,
        bars=True,
    )


def _by_average(group: Group, game: Game, period: NamedPeriod) -> Board:
    estimates = by_average(group, game, period.dates)
    board, values, real = (
        _by_estimates(group, game, period, estimates),
        estimates.values,
        averages_of(group, game, period.dates),
    )
    shown = board.standings.order
    adjusted = bool((np.abs(values[shown] - real[shown]) >= 10.0**-game.decimals / 2).any())
    columns = {"Adjusted" if adjusted else _average_name(game): lambda player: game.figure(values[player])}
    if adjusted:
        columns[_average_name(game)] = lambda player: game.figure(real[player])

    def describe(player: int) -> str:
        fair = game.figure(values[player])
        allowing = f", or {fair} allowing for missed days" * (fair != game.figure(real[player]))
        return _average_text(game, real[player], board.games[player]) + allowing

    key = f"{'Higher' if game.scale.higher_is_better else 'Lower'} is better."
    key += " Adjusted allows for how hard any missed days were." * adjusted
    key += " Easy crosswords flatter an average, but not skill." * game.has_series
    return replace(
        board,
        columns=columns | {"Games": _whole(board.games)},
        describe=describe,
        key=key,
        interval=None if board.days_of else lambda rows: (values[rows], values[rows]),
        bars=not board.days_of,
    )


def _average_name(game: Game) -> str:
    return "Median" if game.scale.kind == "time" else "Average"


def _average_text(game: Game, average: float, games: int) -> str:
    if games == 1:
        return f"{game.write(average if game.scale.holds(average) else None)} in 1 game"
    usual = f"a median of {game.figure(average)}" if game.scale.kind == "time" else f"{game.describe(average)} a game"
    return f"{usual}, from {games:,} games"


def _by_estimates(group: Group, game: Game, period: NamedPeriod, estimates: Estimates) -> Board:
    """What the boards by skill and by average share: one answer to whether the lead is real."""
    standings, p_lead, remark = estimates.standings, estimates.p_lead, ""
    if p_lead is not None and standings.runner_up is not None:
        leader, chaser = (names.written(group.players[one]) for one in (standings.leaders[0], standings.runner_up))
        said = {"close": "too close to call", "likely": "probably real", "settled": "clear"}[verdict(p_lead)]
        said = "probably luck" if p_lead < 0.5 and verdict(p_lead) != "close" else said
        remark = f"The lead is {said}: the chance that {leader} is really better than {chaser} is {chance(p_lead)}."
    elif len(standings.order) > 1 and standings.ranked == 1:
        remark = f"Nobody else has played the {standings.needed} games that a rank takes."
    details = [f"It takes {count(standings.needed, 'game')} to be ranked."]
    details += ["The chance comes from the estimate of skill, and is the one that `/compare` gives."] * bool(remark)
    if game.scale.failure is not None:
        details.append(f"A failure counts as {game.scale.failure:g} in an average.")
    days = contested(group, game, period.dates).day
    few = 0 < days[0] > days[-1] - _FEW_DAYS
    return Board(
        standings,
        estimates.values,
        games_played(group, game, period.dates),
        {},
        str,
        key="",
        details=details,
        remark=remark,
        title_end=", but it is too close to call" * (p_lead is not None and verdict(p_lead) == "close"),
        days_of=contest_of(group, game, period) if few else None,
        figures={"p_lead": p_lead},
    )
