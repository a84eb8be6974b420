"""A season's rule, from the options of `/season start`, and in words."""

import re

from analytics.errors import InputError
from analytics.standings.rules import STANDARD, ByPlace, ByScore, Golf, Rule, Standard
from bot.core.seasons import RuleName
from bot.games.description import Game

MOST_NUMBERS = 30
_NUMBER = re.compile(r"[-+]?\d{1,4}(?:\.\d\d?)?", re.ASCII)


def read_rule(name: RuleName, points: str, game: Game | None) -> Rule:
    """`game` is None for all games together. A table with one number for each score is by score, and else by place."""
    parts = re.sub(r"[,;/]", " ", points.replace("\N{MINUS SIGN}", "-")).split()
    if not all(map(_NUMBER.fullmatch, parts)) or len(parts) > MOST_NUMBERS:
        raise InputError(f"Write `points` as at most {MOST_NUMBERS} numbers, best first, such as `10, 6, 3, 1`.")
    numbers = tuple(map(float, parts))
    if name == "golf":
        return _golf(numbers, game)
    if not numbers and name == "places":
        return STANDARD
    if not numbers:
        raise InputError("A table needs `points`: a number for each score, or for each place, such as `10, 6, 3, 1`.")
    if list(numbers) != sorted(numbers, reverse=True) or numbers[0] <= 0:
        raise InputError("Give `points` best first, so that a better result never earns less: `10, 6, 3, 1`.")
    scores = _scores(game) if game and name == "table" else []
    if scores and len(numbers) in (len(scores), len(scores) - (None in scores)):
        return ByScore((*numbers, min(numbers[-1], 0))[: len(scores)])
    if numbers[-1] < 0:
        raise InputError("Points for places cannot be negative, since a missed day earns 0.")
    return ByPlace(numbers)


def _scores(game: Game) -> list[float | None]:
    """Every way in which a game of steps can end, best first."""
    scale = game.scale
    if scale.kind != "steps":
        return []
    scores = [scale.lowest + scale.step * n for n in range(round((scale.highest - scale.lowest) / scale.step) + 1)]
    return [*sorted(scores, reverse=scale.higher_is_better), *[None] * scale.can_fail]


def _golf(numbers: tuple[float, ...], game: Game | None) -> Golf:
    if game is None or game.scale.kind not in ("steps", "count"):
        raise InputError("Golf needs one game that is scored in strokes, such as Wordle. Use `places` or a `table`.")
    scale, scores = game.scale, [score for score in _scores(game) if score is not None]
    if len(numbers) > 2 or not (scores or len(numbers) == 2):
        raise InputError(f"For golf in {game.name}, `points` is par and then the cost of a missed day, such as `4, 3`.")
    par = numbers[0] if numbers else scores[len(scores) // 2]
    missed = numbers[1] if len(numbers) == 2 else abs(scores[-1] - par) + scale.step
    if not scale.holds(par) or missed <= 0:
        raise InputError(f"Par must be a score that {game.name} can have, and a missed day must cost more than 0.")
    return Golf(par, missed)


def rule_text(rule: Rule, game: Game | None) -> str:
    match rule:
        case Standard():
            return "1 point for playing, 1 for each player beaten, ½ for each tie."
        case ByPlace(points):
            return f"Points by place: {'/'.join(f'{one:g}' for one in points)}. Ties share."
        case ByScore(points):
            marks = map(game.mark, _scores(game)) if game else ()
            return f"Points by score: {', '.join(f'{a}→{b:g}' for a, b in zip(marks, points, strict=True))}."
        case Golf(par, missed):
            return f"Par is {par:g}, and a missed day costs {missed:g}. The lowest total wins."
