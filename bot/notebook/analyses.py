"""One function a question. `results` has the columns of any sheet that the bot imports, in any order of rows.

`game` is a key or a name. Left out, it is Wordle where the frame has it, and else the most played game.
"""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd

from analytics.charts import board
from analytics.charts.lettering import drawable
from analytics.errors import InputError
from bot.core.players import fold
from bot.core.seasons import ALL_TIME, OVERALL
from bot.core.wording import chance, count, listing
from bot.figures.boards import by_skill
from bot.figures.contests import contest_of, game_keyed, key_of
from bot.figures.crosswords import solver_laws
from bot.figures.overviews import Overview, overview_of
from bot.figures.rivalries import rivalry_of
from bot.figures.sheet_luck import judge_sheet
from bot.figures.tallies import games_of, streaks_of
from bot.games.description import Game
from bot.games.registry import CROSSWORD
from bot.notebook.answers import Analysis, HeadToHead
from bot.notebook.frames import every_row, group_of_frame
from bot.replies import names, phrases
from bot.replies.boards import PAGE_ROWS
from bot.replies.dispatch import answer
from bot.replies.questions.contests import Leaderboard
from bot.replies.questions.players import Compare, CrosswordFit
from bot.results.group import Group


def skill(results: pd.DataFrame, game: str | None = None) -> Analysis:
    """Each player's `games`, real `average` and estimated `skill`, with its 95% interval, `low` to `high`. Best first.

    Skill is the score to expect on an average puzzle. For a timed game it and `average` are medians, in seconds.
    """
    with group_of_frame(results, game) as (group, notes):
        found = _overview(group, group.game(game))
        best = [*by_skill(group, found.game).standings.leaders, *found.order][0]
        field = count(len(found.order), "player")
        leader, estimate = names.spoken(group.players[best]), found.game.describe(found.skill.estimate[best])
        return Analysis(
            f"{found.game.name} skill of {field}: {leader} leads, at an estimated {estimate}",
            _skills(group, found, found.order),
            answer(group, Leaderboard(found.game.key, by="skill")).picture,
            notes,
        )


def head_to_head(results: pd.DataFrame, a: str | int, b: str | int, game: str | None = None) -> HeadToHead:
    """Two players, by name or Discord id: the columns of `skill`, and the shared puzzles `won`, `drawn` and `lost`."""
    with group_of_frame(results, game) as (group, notes):
        found = _overview(group, group.game(game))
        one, other = (_player(group, found, who) for who in (a, b))
        if one == other:
            raise InputError("A head to head needs two different players.")
        judged, pair = rivalry_of(group, found.game, one, other).judged, (group.players[one], group.players[other])
        (first, second), record, coming = map(names.spoken, pair), judged.record, judged.next_puzzle
        wins = [record.won, record.lost]
        return HeadToHead(
            f"{first} {record.won:,}–{record.lost:,} {second} at {found.game.name}: "
            f"the chance that {first} is better is {chance(judged.p_better)}",
            _skills(group, found, [one, other]).assign(won=wins, drawn=record.drawn, lost=wins[::-1]),
            answer(group, Compare(*pair, found.game.key)).picture,
            notes,
            judged.p_better,
            *map(float, (judged.gap.estimate, judged.gap.low, judged.gap.high, coming.win, coming.draw)),
        )


def league_table(results: pd.DataFrame, game: str | None = None) -> Analysis:
    """The standings: each player's `rank`, `points`, `wins` and `games`. `game` may be `overall`.

    One game's table also has the `streak` at the end of the results, and the `best_streak`.
    """
    with group_of_frame(results, None if game == OVERALL else game) as (group, notes):
        scope = game_keyed(group, game)
        league = _overview(group, scope).league if scope else contest_of(group, None, ALL_TIME).table
        standings = league.standings
        if not len(standings.order):
            raise InputError("The frame holds only archive plays or completions, and those earn no points.")
        columns = {"rank": standings.ranks, "points": league.points, "wins": league.wins, "games": league.games}
        if scope:
            runs = streaks_of(group, scope)
            columns |= {"streak": runs.current, "best_streak": runs.best}
        top = f"{phrases.who(group, standings.leaders, names.spoken)}, on {phrases.number(league.points.max())} points"
        return Analysis(
            f"{phrases.name_of(scope)}, {count(len(standings.order), 'player')}: at the top, {top}",
            _by_player(group, standings.order.tolist(), columns),
            answer(group, Leaderboard(key_of(scope), by="points")).picture,
            notes,
        )


def failure_fits(results: pd.DataFrame, player: str | int | None = None) -> Analysis:
    """The negative binomial of each solver's unsolved clues: `puzzles`, `p`, `k`, `mean` and `log_likelihood`.

    `limit` names the edge that a fit lies on, if any. The picture is that of `player`, or of the keenest solver.
    """
    with group_of_frame(results, None) as (group, notes):
        found, laws = _overview(group, CROSSWORD), solver_laws(group)
        shown = found.keenest(1)[0] if player is None else _player(group, found, player)
        table = pd.DataFrame([one.figures() for one in laws], _index(group, [one.player for one in laws]))
        return Analysis(
            f"Failure fits of {count(len(laws), 'solver')}, from {count(len(found.results), 'crossword')}",
            table,
            answer(group, CrosswordFit(group.players[shown])).picture,
            notes,
        )


def luck(results: pd.DataFrame) -> Analysis:
    """Each Wordle that has a `word`, and a `grid` or `guesses`, by player and puzzle.

    `score` is `par` less the guesses that `skill` and `luck` saved. `low` and `high` bound the luck (90%).
    """
    judged, notes = judge_sheet(every_row(results))
    games = [
        {"player": name, "puzzle": puzzle, "score": one.score, "par": one.par, "skill": one.skill} | asdict(one)
        for name, puzzle, one in judged
    ]
    table = pd.DataFrame(games).drop(columns="rows").set_index(["player", "puzzle"]).sort_index(kind="stable")
    players = table.groupby("player").agg(skill=("skill", "mean"), luck=("luck", "mean"), games=("luck", "size"))
    shown = players.nlargest(PAGE_ROWS, "games").sort_values("skill", ascending=False, kind="stable")
    rows = [
        board.Row(rank, drawable(str(name)), (f"{played:+z.2f}", f"{lucky:+z.2f}", f"{number:,}"))
        for rank, (name, played, lucky, number) in enumerate(shown.itertuples(), 1)
    ]
    summary = f"Skill and luck in {count(len(table), 'Wordle')} of {count(len(players), 'player')}"
    key = "The guesses that each saved in an average game, against par."
    return Analysis(summary, table, board.draw(summary, "", key, ["Skill", "Luck", "Games"], rows), notes)


def _overview(group: Group, game: Game) -> Overview:
    if not len((found := overview_of(group, game)).results):
        held = listing([one.name for one in games_of(group, None) if one is not game])
        raise InputError(f"The frame has no {game.name} scores.{f' It has {held}.' * bool(held)}")
    return found


def _player(group: Group, found: Overview, who: str | int) -> int:
    wanted = fold(str(who))
    for index in found.order:
        player = group.players[index]
        if wanted in (fold(player.name), player.key):
            return index
    known = listing(sorted(group.players[index].name for index in found.order))
    raise InputError(f"{who!r} has no {found.game.name} scores in the frame. Those who have are {known}.")


def _index(group: Group, players: Sequence[int]) -> pd.Index:
    return pd.Index([group.players[player].name for player in players], name="player")


def _by_player(group: Group, players: list[int], columns: dict[str, np.ndarray]) -> pd.DataFrame:
    return pd.DataFrame({name: values[players] for name, values in columns.items()}, _index(group, players))


def _skills(group: Group, found: Overview, players: list[int]) -> pd.DataFrame:
    columns = {"games": found.skill.games, "average": found.average, "skill": found.skill.estimate}
    return _by_player(group, players, columns | dict(zip(("low", "high"), found.interval.T, strict=True)))
