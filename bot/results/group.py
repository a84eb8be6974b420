"""One server's results at one moment: what every figure is computed from. Each part is loaded when first asked for."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, tzinfo
from functools import cached_property
from zoneinfo import ZoneInfo

from bot.core.periods import ALWAYS, Period
from bot.core.players import Player
from bot.games.description import Game
from bot.games.registry import GAMES, WORDLE, game_named
from bot.results.columns import Results
from bot.results.counting import counted
from bot.results.recaps import PlacedRecaps
from bot.results.roster import Roster
from bot.results.series import counted_in_series
from bot.results.words import Word
from bot.store.snapshot import Snapshot


class Group:
    def __init__(self, snapshot: Snapshot, now: datetime) -> None:
        self.snapshot, self.now = snapshot, now
        timezone, self._games_off = snapshot.settings()
        self.zone: tzinfo = ZoneInfo(timezone) if timezone else UTC
        self.zone_known = timezone is not None
        self._loaded: dict[tuple[str, Period, bool, int | None], Results] = {}
        self._counts: dict[int | None, Results] = {}

    @property
    def today(self) -> date:
        """In the server's time zone. A game's own day is `game.calendar.day_at(now, zone)`."""
        return self.now.astimezone(self.zone).date()

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.snapshot.players())

    @property
    def players(self) -> tuple[Player, ...]:
        """In order of key; some may have no results. Names are never empty, and no two are equal."""
        return self.roster.shown

    def find(self, player: Player | None) -> int | None:
        """The player's index, or None for someone unknown here."""
        return self.roster.find(player) if player else None

    @cached_property
    def stored_games(self) -> tuple[Game, ...]:
        """Those with a submission, in the registry's order."""
        keys = self.snapshot.games(list(GAMES))
        completed = any(GAMES[key].completes for key in keys)
        return tuple(game for game in GAMES.values() if game.key in keys or (completed and game.has_series))

    @property
    def games(self) -> tuple[Game, ...]:
        """Those of `stored_games` that `/setup` has not turned off."""
        return tuple(game for game in self.stored_games if game.key not in self._games_off)

    @cached_property
    def most_played(self) -> tuple[Game, ...]:
        """`games` by their number of submissions."""
        counts = {game: self.snapshot.count(game.key) for game in self.games}
        return tuple(sorted(self.games, key=lambda game: -counts[game]))

    def game(self, named: str | None) -> Game:
        """The game of a `game` option. Left out, it is Wordle where the server plays it, else the most played."""
        if named:
            return game_named(named)
        return WORDLE if WORDLE in self.games or not self.games else self.most_played[0]

    def results(
        self, game: Game, period: Period = ALWAYS, *, details: bool = False, player: int | None = None
    ) -> Results:
        """Archive plays and completions included. Time follows the rows asked for, and `details` (grids and guesses)
        cost several times the rest, so ask for those only for a short period or for one `player`."""
        key = game.key, period, details, player
        if key not in self._loaded:
            self._loaded[key] = self._load(game, period, details, player)
        return self._loaded[key]

    def logged(
        self, game: Game, period: Period = ALWAYS, *, details: bool = False, player: int | None = None
    ) -> Results:
        """`results` without the completions, which only ever report success and would flatter any fit or contest."""
        if not game.has_series:
            return self.results(game, period, details=details, player=player)
        if player not in self._counts:
            self._counts[player] = self.submitted(game, player).logged
        return self._counts[player].within(period)

    def submitted(self, game: Game, player: int | None = None) -> Results:
        """All of `results` with their details, but for the completions that come from other games."""
        if not game.has_series:
            return self.results(game, details=True, player=player)
        return counted_in_series(self.snapshot, self.roster, game, self.series, [], player)

    def _load(self, game: Game, period: Period, details: bool, player: int | None) -> Results:
        if game.has_series:
            if period != ALWAYS or details:
                return self.results(game, player=player).within(period)
            timed = [self.results(one, player=player) for one in self.stored_games if one.completes]
            return counted_in_series(self.snapshot, self.roster, game, self.series, timed, player)
        if player is not None and not details:
            return self.results(game, period).of(player)
        for (key, loaded, detailed, whose), results in self._loaded.items():
            covers = loaded.first <= period.first and period.last <= loaded.last
            if key == game.key and covers and detailed >= details and whose in (None, player):
                return results.within(period) if player is None else results.within(period).of(player)
        recaps = self.recaps if game is WORDLE else None
        return counted(self.snapshot, self.roster, game, period, details, player, recaps)

    @cached_property
    def series(self) -> tuple[str, ...]:
        """Crossword series as they should be shown, in order of key; the empty string for unnamed crosswords."""
        return self.snapshot.series_names([game.completes for game in self.stored_games if game.completes])

    @cached_property
    def recaps(self) -> PlacedRecaps:
        """The official app's recaps, each on its puzzle."""
        return PlacedRecaps(self.snapshot, self.roster, self.zone if self.zone_known else None)

    def is_live(self, puzzle: int) -> bool:
        """Whether that Wordle is still being played somewhere, or is yet to come."""
        return puzzle >= self._oldest_live

    def word(self, puzzle: int) -> Word | None:
        """That Wordle's answer, if it is known."""
        letters = self._answers.get(puzzle)
        return Word(letters, self.is_live(puzzle)) if letters else None

    @cached_property
    def _oldest_live(self) -> int:
        return WORDLE.calendar.number_on(WORDLE.calendar.oldest_live(self.now)) or 0

    @cached_property
    def _answers(self) -> Mapping[int, str]:
        return self.snapshot.answers()
