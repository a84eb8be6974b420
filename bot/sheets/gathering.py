"""The results of one file as its rows are read: each once, with every fault noted."""

from collections import Counter
from dataclasses import replace

from analytics.errors import InputError
from bot.core.claims import CrosswordClaim, Sheet, WordleClaim, series_key
from bot.core.players import Player
from bot.sheets.limits import MAX_PLAYERS, MAX_RESULTS, MAX_SERIES, check_count
from bot.sheets.tables import place, quoted

_FAULTS_SHOWN = 5


class Gathering:
    """`row` is the worksheet and number of the row in hand."""

    def __init__(self) -> None:
        self._wordles: dict[tuple[str, int], tuple[Player, WordleClaim]] = {}
        self._crosswords: dict[tuple[object, ...], tuple[Player, CrosswordClaim]] = {}
        self._words: dict[int, str] = {}
        self._rows: dict[object, tuple[str, int]] = {}
        self._repeats: Counter[tuple[object, ...]] = Counter()
        self._players: set[str] = set()
        self._series: dict[str, str] = {}
        self._faults: list[str] = []
        self.row = ("", 0)

    def add_wordle(self, player: Player, claim: WordleClaim) -> None:
        key = player.key, claim.puzzle
        if key not in self._wordles:
            self._wordles[key], self._rows[key] = (player, claim), self.row
            self._players.add(player.key)
            return
        player, first = self._wordles[key]
        if first.score != claim.score:
            raise self._conflict(key, f"{quoted(player.name or player.key)} another score for Wordle {claim.puzzle:,}")
        hard = claim.hard if first.hard is None else first.hard
        merged = WordleClaim(claim.puzzle, claim.score, hard, first.grid or claim.grid, first.archive and claim.archive)
        self._wordles[key] = player, merged

    def add_crossword(self, player: Player, claim: CrosswordClaim) -> None:
        """Unnumbered crosswords of one solver, series and day are separate ones, told apart by their order."""
        series = series_key(claim.series)
        key: tuple[object, ...] = player.key, series, claim.number or claim.day
        repeat = 0
        if not claim.number:
            repeat = self._repeats[key]
            self._repeats[key] += 1
            key = *key, repeat
        if key in self._crosswords:
            if self._crosswords[key][1].unsolved != claim.unsolved:
                raise self._conflict(key, f"{quoted(player.name or player.key)} another count for that crossword")
            return
        shown = self._series.setdefault(series, claim.series)
        if repeat or shown != claim.series:
            claim = replace(claim, series=shown, repeat=repeat)
        self._crosswords[key], self._rows[key] = (player, claim), self.row
        self._players.add(player.key)

    def add_word(self, puzzle: int, word: str) -> None:
        self._rows.setdefault(puzzle, self.row)
        if self._words.setdefault(puzzle, word) != word:
            raise self._conflict(puzzle, f"another word for Wordle {puzzle:,}")

    def _conflict(self, key: object, what: str) -> InputError:
        return InputError(f"r{place(*self._rows[key])[1:]} gives {what}. Keep the right one.")

    def add_fault(self, error: InputError) -> None:
        """Notes what is wrong with the row in hand, and gives up once there is enough to report."""
        cause = str(error)
        self._faults.append(f"{place(*self.row)}: {cause[0].lower()}{cause[1:]}")
        if len(self._faults) == _FAULTS_SHOWN:
            raise InputError(f"{self._report()} Later rows were not checked.")

    def _report(self) -> str:
        return f"{' '.join(self._faults)} Nothing was read from the file."

    def check_limits(self) -> None:
        check_count(len(self._wordles) + len(self._crosswords), MAX_RESULTS, "results")
        check_count(len(self._players), MAX_PLAYERS, "players")
        check_count(len(self._series), MAX_SERIES, "crossword series")

    def sheet(self) -> Sheet:
        self.check_limits()
        if self._faults:
            raise InputError(self._report())
        return Sheet(list(self._wordles.values()), list(self._crosswords.values()), self._words)
