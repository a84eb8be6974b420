"""What a player's card holds. Archive plays count for everything but places, wins and streaks."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.players.interface import Course, Curve
from analytics.players.scores import Spread, Summary, spread, summarise, usual
from analytics.standings.places import Places, places
from bot.core.periods import Period
from bot.figures.skills import skill_of
from bot.figures.tallies import streaks_of
from bot.games.description import Game
from bot.results.columns import Results
from bot.results.group import Group

LATEST = 7


@dataclass(frozen=True)
class Card:
    own: Results
    summary: Summary
    spread: Spread
    places: Places
    """One entry for each of `own.timely`."""
    wins: int | None
    """None for someone who has never had a rival."""
    streak: int
    best_streak: int
    hard_share: float | None
    completions: int
    level: Curve
    """The skill model's estimate of them, now."""
    typical: float | None
    """The same for the group's typical player. None where nobody else has played."""
    course: Course
    latest: Results
    """The last few of `own`, with their grids."""
    others_on_latest: float | None
    """What the others averaged on the very last of them, if any played it."""


def summaries_of(group: Group, player: int | None) -> dict[Game, Summary]:
    """For each game that they have a score in, their most played first."""
    found = {}
    for game in group.games if player is not None else ():
        # In a game with no worst score, the others' scores say what a failure counts as.
        alone = not game.scale.can_fail or game.scale.failure is not None
        results = group.logged(game, player=player if alone else None)
        if (own := results.player == player).any():
            found[game] = summarise(game.scale, results.score, own)
    return dict(sorted(found.items(), key=lambda entry: -entry[1].games))


def usual_game(group: Group, player: int | None, named: str | None) -> Game:
    """The game of a `game` option. Left out, it is the server's usual one, unless the player has only played others."""
    game = group.game(named)
    if named or player is None or (group.logged(game).player == player).any():
        return game
    return next(iter(summaries_of(group, player)), game)


def card_of(group: Group, game: Game, player: int) -> Card | None:
    """None for someone with no score in the game."""
    skill, results = skill_of(group, game)
    mine = results.player == player
    if not len(own := results.where(mine)):
        return None
    timely, streaks = results.timely, streaks_of(group, game)
    everyone, rows = places(game.scale, timely.puzzle, timely.score), timely.player == player
    placed = Places(everyone.ahead[rows], everyone.tied[rows], everyone.beaten[rows], everyone.failed[rows])
    latest = own.where(slice(-LATEST, None))
    if game.tiles:
        days = Period(date.fromordinal(latest.day[0]), date.fromordinal(latest.day[-1]))
        latest = group.results(game, days, details=True, player=player)
    alongside = results.score[(results.puzzle == own.puzzle[-1]) & ~mine]
    return Card(
        own,
        summarise(game.scale, results.score, mine),
        spread(game.scale, own.score, results.score[~mine]),
        placed,
        int(placed.won.sum()) if placed.rivals.any() else None,
        int(streaks.current[player]),
        int(streaks.best[player]),
        float(np.mean(own.hard[own.hard >= 0])) if (own.hard >= 0).any() else None,
        len(group.results(game).of(player)) - len(own),
        skill.curve(player),
        None if mine.all() else skill.typical,
        skill.course(player),
        latest,
        usual(game.scale, alongside) if len(alongside) else None,
    )
