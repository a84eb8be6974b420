"""One puzzle's results: `/today`, and the look-up behind `/remove`."""

from collections.abc import Callable

import numpy as np

from analytics import words
from analytics.charts import tiles
from analytics.errors import InputError
from bot.core.players import Player
from bot.core.wording import count, listing
from bot.games.wordle.puzzles import FAIL, score_text
from bot.replies import names
from bot.replies.questions import Score, Today
from bot.replies.reply import Reply
from bot.results.group import Games, Group


def outlook(group: Group, puzzle: int) -> str:
    """All that may be said of a live puzzle's word."""
    if word := group.answers.get(puzzle):
        return f"Wordle {puzzle:,} looks **{words.forecast(word).difficulty}**."
    return f"I could not look up Wordle {puzzle:,}, so I cannot say how hard it is."


def named(group: Group, players: np.ndarray, style: Callable[[Player], str] = names.written) -> list[str]:
    return [style(group.players[player]) for player in players.tolist()]


def winners(games: Games) -> np.ndarray:
    """Everyone with the best score, unless that is X."""
    return games.player[(games.score == games.score.min()) & (games.score < FAIL)]


def score_lines(group: Group, games: Games, room: int, style: Callable[[Player], str] = names.written) -> list[str]:
    """`3/6: Ada and Ben`, a line for each score, in about `room` characters. Short lines leave theirs to long ones."""
    scores, sizes = np.unique(games.score, return_counts=True)
    lines: dict[int, str] = {}
    for score in scores[np.argsort(sizes, kind="stable")].tolist():
        share = room // (len(scores) - len(lines)) - 20
        lines[score] = (
            f"{score_text(score)}/6: {listing(named(group, games.player[games.score == score], style), share)}"
        )
        room -= len(lines[score])
    return [lines[score] for score in sorted(lines)]


def today(group: Group, question: Today) -> Reply:
    puzzle = question.puzzle
    games = group.timely.between(puzzle, puzzle)
    if not len(games) and not question.zone_known and group.is_live(puzzle - 1):
        games = group.timely.between(puzzle - 1, puzzle - 1)
        puzzle -= bool(len(games))
    if not len(games):
        return Reply(f"Nobody has posted today's Wordle yet: paste your share to be first. {outlook(group, puzzle)}")
    ahead, best = winners(games), int(games.score.min())

    def headline(leaders: list[str], room: int) -> str:
        if not leaders:
            return "Nobody has solved it yet"
        return f"{listing(leaders, room)} {'leads' if len(leaders) == 1 else 'lead'} with {best}/6"

    shown = games.where(np.argsort(games.score, kind="stable")[: tiles.MOST_CARDS])
    cards = [
        tiles.Card(name, score, hard == 1, [row for row in rows if row >= 0], score == best < FAIL)
        for name, score, hard, rows in zip(
            named(group, shown.player, names.drawn),
            *(column.tolist() for column in (shown.score, shown.hard, shown.grid_rows())),
            strict=True,
        )
    ]
    word = group.answers.get(puzzle)
    grade = words.forecast(word).difficulty if word else None
    played = f"{len(games):,} played" + (f", the best {len(shown)} shown" if len(shown) < len(games) else "")
    subtitle = f"Wordle {puzzle:,}{f' looks {grade}' if grade else ''}. {played}."
    title = headline(named(group, ahead, lambda player: names.drawn(player, 20)), 36)
    blanks = "" if all(card.rows for card in cards) else " Dark rows: only the score is known."
    picture = tiles.draw(title, subtitle, f"A star marks hard mode.{blanks}", cards)
    first = f"**{headline(named(group, ahead), 300)}**, of {count(len(games), 'player')}. {outlook(group, puzzle)}"
    alt = f"Grids for Wordle {puzzle:,}. {'. '.join(score_lines(group, games, 700, lambda player: player.name[:32]))}."
    figures = {"played": len(games), "leaders": named(group, ahead, lambda player: player.name), "difficulty": grade}
    return Reply("\n".join([first, *score_lines(group, games, 1100)]), picture, alt, figures)


def score(group: Group, question: Score) -> Reply:
    games = group.games.between(question.puzzle, question.puzzle)
    scores = games.score[games.player == group.find(question.player)]
    if not len(scores):
        raise InputError(f"{question.player.name} has no result for Wordle {question.puzzle:,}.")
    return Reply(f"{names.written(question.player)}'s {score_text(scores[0])}/6 in Wordle {question.puzzle:,}")
