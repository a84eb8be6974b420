"""`/stats`: one player's card in any game, with a line for each of their other games."""

from dataclasses import asdict
from typing import Any

import numpy as np

from analytics.charts import card as chart
from analytics.players.scores import Summary, graded
from bot.core.players import Player
from bot.core.wording import count, listing, ordinal, share
from bot.figures.cards import LATEST, Card, card_of, summaries_of, usual_game
from bot.figures.luck import RecentLuck, recent_luck
from bot.figures.rivalries import rivals_of
from bot.figures.world import WorldStanding, world_standing
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.replies import names
from bot.replies.dispatch import answers
from bot.replies.menus import game_menu
from bot.replies.phrases import fitted, how_to_play
from bot.replies.players import heading, level, no_results, played, result, rival_menu
from bot.replies.questions.luck import Luck
from bot.replies.questions.players import Compare, CrosswordFit, Form, Stats
from bot.replies.reply import Choice, Menu, Reply
from bot.results.group import Group

_CALENDAR_DAYS = 150
"""A calendar is drawn for someone whose games span this many."""
_EVERY_GAME = "all"


@answers
def stats(question: Stats, group: Group) -> Reply:
    index = group.find(question.player)
    game = usual_game(group, index, question.game)
    card = None if index is None else card_of(group, game, index)
    summaries = {game: card.summary} if card and question.game else summaries_of(group, index)
    if index is None or card is None:
        text = no_results(group, game, [question.player])
        if shared := len(group.results(game).of(index)):
            text = (
                f"{names.written(group.players[index or 0])} has {count(shared, 'completion')} shared, and no count of "
            )
            text += f"unsolved clues to make a card from. {game.example}"
        elif not group.games and not question.game:
            text = f"No results for {names.written(question.player)} yet. {how_to_play(group, None)}"
        return Reply(text, controls=_game_menu(group, question, game) if summaries else ())

    player = group.players[index]
    others = {one: summary for one, summary in summaries.items() if one is not game}
    history = len(card.own) > LATEST
    world, luck = (world_standing(group, index), recent_luck(group, index)) if game is WORDLE else (None, None)
    notes = [*([_world(world)] if world else []), *([_luck(luck)] if luck else [])]
    estimate = f"Estimated level now: {level(game, card.level)}." if history else ""
    total = "" if card.summary.games == 1 or game.has_series else f" over {count(card.summary.games, 'game')}"
    standing = f"{_contest(card)} {estimate}".strip()
    headline = f"**{_headline(game, names.written(player), card)}**{total}."
    text, _ = fitted(headline, [standing, _also(others) if others else " ".join(notes)])
    rows = [(one.name, f"{s.games:,}", one.figure(s.average), one.mark(s.best)) for one, s in others.items()]
    calendar = _calendar(group, game, card) if history and not others else None
    picture = chart.draw(
        _headline(game, names.titled(player), card),
        estimate,
        _tiles(game, card),
        notes=notes,
        history=chart.History(game.scale, game.mark, card.spread, card.course) if history else None,
        latest=() if history and (others or calendar) else _latest(group, game, card, grids=not history),
        calendar=calendar,
        others=rows,
    )
    scores = ", ".join(map(game.mark, card.latest.score.tolist()))
    alt = f"{_headline(game, names.spoken(player), card)}{total}. {standing} Latest scores: {scores}. {' '.join(notes)}"
    return Reply(
        text,
        picture,
        f"A player's card. {alt} {_also(others) if others else ''}".strip(),
        _figures(player, game, card, summaries) | {"world": world and asdict(world), "luck": luck and asdict(luck)},
        details="\n".join([*_method(game, card), *_world_method(world, luck), *map(_line, summaries.items())]),
        controls=(
            Choice("Form", Form(player, game.key)),
            *([Choice("Clues unsolved", CrosswordFit(player))] if game.has_series else []),
            *([Choice("Skill and luck", Luck(player))] if game is WORDLE and any(card.latest.grid) else []),
            *_game_menu(group, question, game),
            *rival_menu(group, rivals_of(group, game, index), None, lambda rival: Compare(player, rival, game.key)),
        ),
    )


def _game_menu(group: Group, question: Stats, game: Game) -> tuple[Menu, ...]:
    current = _EVERY_GAME if len(group.games) > 1 and not question.game else game.key
    return game_menu(
        group, current, lambda key: Stats(question.player, None if key == _EVERY_GAME else key), _EVERY_GAME
    )


def _headline(game: Game, name: str, card: Card) -> str:
    summary = card.summary
    if game.has_series and summary.games > 1:
        if not summary.successes:
            return f"{name} averages {game.describe(summary.average)} over {played(game, summary.games)}"
        return f"{name} finished {summary.successes:,} of {played(game, summary.games)}"
    if summary.games == 1:
        return f"{name}'s first {'crossword' if game.has_series else game.name}: {result(game, summary.best)}"
    if game.scale.kind == "time":
        return f"{name}'s usual {game.name} time is {game.figure(summary.average)}"
    return f"{name} averages {game.describe(summary.average)} in {game.name}"


def _contest(card: Card) -> str:
    if card.summary.games == 1:
        return f"That came {_place(card, 0)}." if _placed(card, 0) else "The card grows with every game."
    wins = f"{count(card.wins, 'win')}. " if card.wins else ""
    if card.streak == card.best_streak:
        return wins + (f"Streak: {count(card.streak, 'day')}." if card.streak else "")
    if not card.streak:
        return f"{wins}Longest streak: {count(card.best_streak, 'day')}."
    return f"{wins}Streak: {card.streak:,} now, {card.best_streak:,} at best."


def _placed(card: Card, row: int) -> bool:
    """A place takes a rival, and a failure gets none."""
    return row < len(card.places.failed) and bool(card.places.rivals[row]) and not card.places.failed[row]


def _place(card: Card, row: int) -> str:
    return f"{ordinal(int(card.places.ahead[row]) + 1)} of {card.places.rivals[row] + 1:,}"


def _world(world: WorldStanding) -> str:
    source = "" if world.real_games == world.games else ", partly by forecast" if world.real_games else ", by forecast"
    return f"Beats {min(max(world.beat, 0.01), 0.99):.0%} of the world{source}."


def _luck(luck: RecentLuck) -> str:
    if not round(luck.per_game, 1):
        return "Past month: luck evened out."
    return f"Past month: luck {'saved' if luck.per_game > 0 else 'cost'} {abs(luck.per_game):.1f} guesses a game."


def _also(others: dict[Game, Summary]) -> str:
    """Real scores, until there is something to average."""
    if all(one.games == 1 for one in others.values()):
        return (
            f"Also played: {listing([f'{game.name} ({result(game, one.best)})' for game, one in others.items()], 100)}."
        )
    averages = [f"{game.name} {game.figure(one.average)}" for game, one in others.items()]
    return f"Also averages: {listing(averages, 100)}."


def _line(entry: tuple[Game, Summary]) -> str:
    game, summary = entry
    best = "" if summary.best is None else f", best {game.mark(summary.best)}"
    usual = "median" if game.scale.kind == "time" else "average"
    return f"- **{game.name}**: {summary.games:,} played, {usual} {game.describe(summary.average)}{best}"


def _tiles(game: Game, card: Card) -> list[tuple[str, str]]:
    summary = card.summary
    tiles = [(f"{summary.games:,}", "played"), (f"{card.streak:,}", "day streak")]
    longest = f"{card.best_streak:,}", "best streak"
    if summary.games == 1:
        others = [] if card.others_on_latest is None else [(game.figure(card.others_on_latest), "the others' average")]
        return [*others, tiles[1], (str(LATEST), "more for an estimate")]
    if card.best_streak and not card.streak:
        tiles[1] = longest
    if card.wins is not None:
        tiles.insert(1, (f"{card.wins:,}", "win" if card.wins == 1 else "wins"))
    if game.has_series:
        tiles.append((game.figure(summary.average), "avg unsolved"))
    elif summary.best is not None:
        tiles.append((game.mark(summary.best), "best"))
    if summary.games > LATEST:
        solved = (share(summary.success_rate), "clean" if game.has_series else "solved")
        tiles += [solved] if game.scale.can_fail or game.has_series else [longest] * (longest not in tiles)
    return tiles


def _latest(group: Group, game: Game, card: Card, grids: bool) -> list[chart.Played]:
    latest, places, shown = card.latest, card.places, []
    rows = {puzzle: row for row, puzzle in enumerate(card.own.timely.puzzle.tolist())}
    won, place, rivals = places.won, places.place, places.rivals
    for column, (puzzle, score) in enumerate(zip(latest.puzzle.tolist(), latest.score.tolist(), strict=True)):
        row, grid = rows.get(puzzle), latest.grid[column] if grids else None
        if row is None:
            note = "archive"
        elif not _placed(card, row):
            note = ""
        else:
            note = _place(card, row) if len(latest) <= 5 and rivals[row] < 99 else ordinal(int(place[row]))
        tiles = [[game.tiles[letter] for letter in line] for line in grid.split("/")] if grid else []
        text = game.write(score) if game.out_of else game.mark(score)
        shown.append(
            chart.Played(heading(group, latest, column, len(latest)), text, note, row is not None and won[row], tiles)
        )
    return shown


def _calendar(group: Group, game: Game, card: Card) -> chart.Calendar | None:
    """The past year or, for someone who stopped before it, their last one."""
    dated = card.own.where(card.own.day > 0)
    if not len(dated):
        return None
    today, latest = group.today.toordinal(), int(dated.day[-1])
    title, last = ("Past year", max(today, latest)) if latest > today - 365 else ("Last year played", latest)
    shown = dated.where(dated.day > last - 365)
    if len(shown) < 4 * LATEST or np.ptp(shown.day) < _CALENDAR_DAYS:
        return None
    grades, ranges = graded(game.scale, shown.score)
    legend = {grade: "–".join(dict.fromkeys(map(game.mark, ends))) for grade, ends in ranges.items()}
    return chart.Calendar(title, last, shown.day, grades, legend)


def _method(game: Game, card: Card) -> list[str]:
    summary = card.summary
    typical = "" if card.typical is None else f" The group's typical player: {game.figure(card.typical)}."
    lines = [
        f"**Estimated level now**, on an average puzzle, with its 95% range: {level(game, card.level)}. It allows for "
        f"luck, for how hard each puzzle was and for change over time, so it is not the plain average.{typical}"
    ]
    if game.scale.can_fail:
        failure = "one more than the worst score" if game.scale.failure is None else f"{game.scale.failure:g}"
        lines.append(f"Solved: {share(summary.success_rate)}. In an average, X counts as {failure}.")
    if card.hard_share is not None:
        lines.append(f"Hard mode: {share(card.hard_share)}.")
    lines.append("A win is the best score, alone or tied, on a puzzle with a rival.")
    if card.completions:
        lines.append(f"Counted apart, since they only ever report success: {count(card.completions, 'completion')}.")
    if archived := int(card.own.archive.sum()):
        lines.append(f"Left out of wins and streaks: {count(archived, 'archive play')}.")
    return lines


def _world_method(world: WorldStanding | None, luck: RecentLuck | None) -> list[str]:
    lines = []
    if world:
        lines.append(
            f"**The world**: {_world(world)} A tie counts half. On the same {count(world.games, 'puzzle')} the player "
            f"averaged {world.mean:.2f} and the world {world.world_mean:.2f}; {world.real_games:,} have NYT's real "
            "figures, and the rest go by the word's forecast."
        )
    if luck:
        lines.append(f"**Luck**: {_luck(luck)} That is from {count(luck.games, 'grid')} of the last 30 days.")
    return lines


def _figures(player: Player, game: Game, card: Card, summaries: dict[Game, Summary]) -> dict[str, Any]:
    return {
        "name": player.name,
        "game": game.key,
        "games": card.summary.games,
        "mean": card.summary.average,
        "skill": card.level.estimate,
        "low": card.level.low,
        "high": card.level.high,
        "distribution": card.spread.own.tolist(),
        "win_rate": card.summary.success_rate,
        "days_won": card.wins or 0,
        "hard_mode": card.hard_share,
        "current_streak": card.streak,
        "best_streak": card.best_streak,
        "all_games": {one.key: asdict(summary) for one, summary in summaries.items()},
    }
