"""The one skill fit behind every board, card and head to head, so that one question has one answer."""

from weakref import WeakKeyDictionary

from analytics.players.interface import Skill
from analytics.players.layout import day_starts
from analytics.players.skill import fit_skill
from bot.core.periods import ALWAYS, Period
from bot.figures.world import world_of
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.results.columns import Results
from bot.results.group import Group

_fits: WeakKeyDictionary[Group, dict[tuple[str, Period], tuple[Skill, Results]]] = WeakKeyDictionary()


def skill_of(group: Group, game: Game, period: Period = ALWAYS) -> tuple[Skill, Results]:
    """Skill as of the period's latest result, and the results fitted.

    Archive plays win nothing, but they are evidence of skill and so count here. Completions would flatter, and do not.
    """
    fits = _fits.setdefault(group, {})
    if (game.key, period) not in fits:
        results = group.results(game, period).logged
        fits[game.key, period] = skill_from(group, results), results
    return fits[game.key, period]


def skill_from(group: Group, results: Results) -> Skill:
    """The same model on other results than the usual ones. Players keep their indexes in `group.players`."""
    game = results.game
    world = world_of(group, results.puzzle[day_starts(results.puzzle)]) if game is WORDLE else None
    columns = results.player, results.puzzle, results.day, results.score
    series = results.series if game.has_series else None
    return fit_skill(game.scale, *columns, len(group.players), world=world, series=series)
