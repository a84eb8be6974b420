"""A player's form in any game, and their most surprising Wordle grids."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.players import form
from bot.core.periods import Period
from bot.figures.skills import skill_of
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.games.wordle.grids import SQUARES
from bot.results.columns import Results
from bot.results.group import Group


@dataclass(frozen=True)
class SurprisingGame:
    puzzle: int
    rows: list[int]
    """Its patterns, as `analytics.words.feedback` numbers them."""
    row: int
    """The least likely of them."""
    chance: float


@dataclass(frozen=True)
class Surprises:
    own_grids: int
    grids: int
    """Those of the server that were read: its latest, and the player's own."""
    games: list[SurprisingGame]
    """The rarest first. None are looked for among fewer than `FEWEST_GRIDS`."""


def player_form(group: Group, game: Game, player: int) -> form.PlayerForm | None:
    """None for someone with no score in the game."""
    skill, results = skill_of(group, game)
    rows = np.flatnonzero(results.player == player)
    return form.form_of(skill, player, rows, results.score[rows]) if len(rows) else None


def surprises_of(group: Group, player: int) -> Surprises:
    own = _with_grids(group.results(WORDLE, details=True, player=player))
    if not len(own):
        return Surprises(0, 0, [])
    since = date.fromordinal(group.results(WORDLE).day[-2 * form.TRAINING_GRIDS :][0])
    latest = _with_grids(group.results(WORDLE, Period(since, date.max), details=True))
    earlier = own.where(own.day < since.toordinal())
    puzzles, players, texts = (
        np.concatenate([getattr(earlier, name), getattr(latest, name)]) for name in ("puzzle", "player", "grid")
    )
    grids = patterns(texts)
    enough = len(grids) >= form.FEWEST_GRIDS
    found = form.surprising_games(grids, puzzles, np.flatnonzero(players == player)) if enough else []
    games = [SurprisingGame(int(puzzles[one.game]), grids[one.game].tolist(), one.row, one.chance) for one in found]
    return Surprises(len(own), len(grids), games)


def _with_grids(results: Results) -> Results:
    return results.where(results.grid.astype(bool))


def patterns(grids: np.ndarray) -> np.ndarray:
    """Wordle grids as six row patterns each, with -1 where there is no row."""
    squares = grids.astype("S36").view(np.uint8).reshape(-1, 6, 6)[..., :5]
    colours = np.zeros(256, np.int64)
    colours[list(SQUARES.encode())] = range(3)
    return np.where(squares[..., 0] > 0, colours[squares] @ 3 ** np.arange(5), -1)
