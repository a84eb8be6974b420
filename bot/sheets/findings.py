"""What one file holds: each result once, every fault, and a note of all that was skipped or guessed."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from hashlib import blake2s

from analytics.errors import InputError
from bot.core.claims import Claim, series_key
from bot.core.players import Player
from bot.core.wording import listing
from bot.games.registry import GAMES
from bot.sheets import limits
from bot.sheets.tables import place, quoted

_ROW_BITS = 32
_MOST_CAUSES = 20_000
_MOST_REASONS = 30
_ROWS_NAMED = 10
_ROWS_TOLD_SINGLY = 50
_series_key = cache(series_key)


def brief(problem: str) -> str:
    """Why a share was refused, without the advice that its poster would have got."""
    return problem[0].lower() + problem[1:].split(". ")[0].partition(", so I")[0].rstrip(".")


class Findings:
    """Iterating gives (player, claim) in the file's order. With `merge` off, a puzzle's repeated rows all stay.

    A million results must fit, so they are kept in columns, and all but the grid and guesses of a claim is shared.
    """

    def __init__(self, *, merge: bool = True, bounded: bool = True) -> None:
        self.merge, self.bounded = merge, bounded
        self.words: dict[int, str] = {}
        self.notes: list[str] = []
        self.from_chat = False
        self.identity = ""
        """Stands for the digest where what the file claims depends on the reader's version."""
        self._players: list[Player] = []
        self._claims: list[Claim | None] = []
        self._grids: list[str | None] = []
        self._guesses: list[str | None] = []
        self._rows = array("q")
        self._indexes: defaultdict[tuple[object, ...], dict[str, int]] = defaultdict(dict)
        self._repeats: Counter[tuple[object, ...]] = Counter()
        self._first_seen: dict[str, Player] = {}
        self._series: dict[str, str] = {}
        self._word_rows: dict[int, int] = {}
        self._faults: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))
        self._skipped: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))
        self._worksheets = [""]
        self.row = 0
        """The number of the row in hand."""

    def __len__(self) -> int:
        return sum(claim is not None for claim in self._claims)

    def __iter__(self) -> Iterator[tuple[Player, Claim]]:
        for player, c, grid, guesses in zip(self._players, self._claims, self._grids, self._guesses, strict=True):
            if c and (grid or guesses):
                yield player, Claim(c.game, c.day, c.number, c.score, c.archive, grid, c.hard, guesses)
            elif c:
                yield player, c

    def digest(self) -> str:
        """Of what is claimed, so that a file saved again or in another order is still the same."""
        if self.identity:
            return self.identity
        total = 0
        for player, c, grid, guesses in zip(self._players, self._claims, self._grids, self._guesses, strict=True):
            if c:
                text = f"{player.key} {c.game} {c.day} {c.number} {c.score} {c.series} {c.repeat} {c.archive} {c.hard}"
                text += f" {c.clues} {c.seconds} {c.completion} {grid} {guesses}"
                total += int.from_bytes(blake2s(text.encode(errors="replace")).digest())
        return blake2s(f"{total} {sorted(self.words.items())}".encode()).hexdigest()

    def start_worksheet(self, name: str) -> None:
        self._worksheets.append(name)

    def add_posted(self, player: Player, claim: Claim) -> None:
        """From a message, and so under the bot's own rule: the first share counts, and a crossword's last count."""
        if claim.day and claim.day < GAMES[claim.game].calendar.first_day:
            self.skip("dated before its game began")
            return
        bare = replace(claim, grid=None, guesses=None) if claim.grid or claim.guesses else claim
        self.add(player, bare, claim.grid, claim.guesses, posted=True)

    def add(
        self, player: Player, claim: Claim, grid: str | None = None, guesses: str | None = None, posted: bool = False
    ) -> None:
        """Puzzles of one player, series and day that name no edition are separate ones, told apart by their order."""
        if player.key not in self._first_seen:
            self._check(len(self._first_seen) + 1, limits.MAX_PLAYERS, "players")
        player = self._first_seen.setdefault(player.key, player)
        puzzle: tuple[object, ...] = claim.game, claim.day
        if GAMES[claim.game].has_series:
            series = _series_key(claim.series)
            shown, repeat = self._series.setdefault(series, claim.series), 0
            self._check(len(self._series), limits.MAX_SERIES, "crossword series")
            puzzle = series, claim.number or claim.day, 0
            if claim.repeat is None and player.key in self._indexes[puzzle]:
                self._repeats[puzzle, player.key] += 1
                repeat = self._repeats[puzzle, player.key]
                puzzle = series, claim.day, repeat
            if (shown, repeat) != (claim.series, claim.repeat):
                claim = replace(claim, series=shown, repeat=repeat)
        index = self._indexes[puzzle].setdefault(player.key, len(self._claims))
        if index < len(self._claims) and self.merge:
            self._merge(index, claim, grid, guesses, posted)
            return
        self._check(len(self._claims) + 1, limits.MAX_RESULTS, "results")
        self._players.append(player)
        self._claims.append(claim)
        self._grids.append(grid)
        self._guesses.append(guesses)
        self._rows.append(self._here)

    def _merge(self, index: int, claim: Claim, grid: str | None, guesses: str | None, posted: bool) -> None:
        """Nothing says which of two rows that disagree is right, so neither is kept."""
        first = self._claims[index]
        if first and posted and first.score != claim.score:
            if GAMES[claim.game].has_series:
                self._claims[index] = replace(claim, day=first.day)
            else:
                self.skip("its sender had already shared another score for that puzzle")
            return
        if first is None or first.score != claim.score:
            self._claims[index] = None
            game, player = GAMES[claim.game], self._players[index]
            what = "count for that crossword" if game.has_series else f"score for {game.title(claim.number, claim.day)}"
            raise self._conflict(self._rows[index], f"{quoted(player.name or player.key)} another {what}")
        if first != claim:
            hard, seconds = claim.hard if first.hard is None else first.hard, first.seconds or claim.seconds
            self._claims[index] = replace(first, hard=hard, seconds=seconds, archive=first.archive and claim.archive)
        if not self._grids[index] and (grid or not self._guesses[index]):
            self._grids[index], self._guesses[index] = grid, guesses
        elif grid == self._grids[index]:
            self._guesses[index] = self._guesses[index] or guesses

    def add_word(self, puzzle: int, word: str) -> None:
        if puzzle not in self.words:
            self.words[puzzle], self._word_rows[puzzle] = word, self._here
        elif self.words[puzzle] != word:
            raise self._conflict(self._word_rows[puzzle], f"another word for Wordle {puzzle:,}")

    def _conflict(self, row: int, what: str) -> InputError:
        return InputError(f"r{self._place(row)[1:]} gives {what}. Keep the right one.")

    def _check(self, number: int, limit: int, things: str) -> None:
        if number > limit and self.bounded:
            limits.check_count(number, limit, things)

    @property
    def _here(self) -> int:
        return (len(self._worksheets) - 1 << _ROW_BITS) + self.row

    def _place(self, row: int) -> str:
        worksheet, number = divmod(row, 1 << _ROW_BITS)
        return place(self._worksheets[worksheet], number)

    def _places(self, rows: Sequence[int]) -> list[str]:
        """`5` in a text file, and `5 of worksheet 2024` in a workbook."""
        return [self._place(row).removeprefix("Row ") for row in dict.fromkeys(rows)]

    def add_fault(self, cause: str) -> None:
        """What is wrong with the row in hand."""
        if cause not in self._faults and len(self._faults) >= _MOST_CAUSES:
            cause = "these cannot be read either."
        self._faults[cause].append(self._here)

    def skip(self, reason: str) -> None:
        """Why the row in hand, which is no fault, gives no result."""
        if reason not in self._skipped and len(self._skipped) >= _MOST_REASONS:
            reason = "other such reasons"
        self._skipped[reason].append(self._here)

    @property
    def rows_read(self) -> int:
        return len(set(self._rows))

    @property
    def fault_count(self) -> int:
        return sum(map(len, self._faults.values()))

    def faults(self) -> list[str]:
        """A line for each bad row, in order. A cause that many rows share gets one line."""
        lines: list[tuple[int, str]] = []
        most = _ROWS_TOLD_SINGLY if self.fault_count < _MOST_CAUSES else 1
        for cause, rows in self._faults.items():
            ending = f"{cause[0].lower()}{cause[1:]}"
            if len(rows) > most:
                lines.append((rows[0], f"Rows {', '.join(self._places(rows))}: {ending}"))
            else:
                lines += [(row, f"{self._place(row)}: {ending}") for row in rows]
        return [line for _, line in sorted(lines)]

    def finish(self) -> None:
        """Turns the skipped rows into notes, and frees what was needed only while reading."""
        for reason, rows in self._skipped.items():
            more = [f"{len(rows) - _ROWS_NAMED:,} more"] * (len(rows) > _ROWS_NAMED)
            which = listing(self._places(rows[:_ROWS_NAMED]) + more, 1000)
            self.notes.append(
                f"Skipped {'message' if self.from_chat else 'row'}{'s' * (len(rows) > 1)} {which}: {reason}."
            )
        self._indexes.clear()
