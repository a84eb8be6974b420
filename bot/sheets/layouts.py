"""What each column of a results sheet holds, judged by its heading and its first cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from bot.core.dates import readings
from bot.core.numbers import puzzle_number, whole_number
from bot.core.wording import listing
from bot.games.description import Game
from bot.games.registry import CROSSWORD, GAMES, WORDLE
from bot.sheets import cells, headings
from bot.sheets.headings import key_of, role_of, words_of
from bot.sheets.labels import SCORE_WORDS, game_in, games_among
from bot.sheets.tables import Table, quoted

_LIKELY_PUZZLES = range(32, 30_000)
_RESULT_ROLES = {"score", "result", "guesses", "unsolved", "share"}
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_GAP = re.compile(r"(?:['’]s)?[\s_:–-]+")
_NYT_HEADINGS = {"printdate", "streakeligible", "solvedunix"}
_IN_PARTS = {
    "date": ("{}-{}-{}", ("year", "month", "day")),
    "name": ("{} {}", ("firstname", "lastname")),
    "time": ("{}m {}s", ("minutes", "seconds")),
}
"""The roles that may be split over columns: how to join them, and their headings."""
WHICH_GAME = "The sheet holds times but does not say which game they are from. Add a `game` column, or name the game: "
WHICH_GAME += "`--game nyt-crossword` on the command line, or the `game` option of /import."


@dataclass
class Layout:
    game: Game
    """That of the scores whose row and column name none."""
    roles: dict[str, int] = field(default_factory=dict)
    players: list[int] = field(default_factory=list)
    """In the layout with one column a player, their columns."""
    names: dict[int, str] = field(default_factory=dict)
    """The players whose heading says more than their name, as in `Ada Wordle`."""
    games: dict[int, Game] = field(default_factory=dict)
    """The columns that each hold one game."""
    days: list[int] = field(default_factory=list)
    """In the layout with one column a day, their columns."""
    guesses: list[int] = field(default_factory=list)
    """The columns of a Wordle's words, where each has its own."""
    joined: list[tuple[str, list[int]]] = field(default_factory=list)
    """Columns that make one value, with its format. It is read from the last of them."""
    notes: list[str] = field(default_factory=list)
    problem: str = ""
    """Why the table cannot be read until its owner says more."""

    @property
    def spread(self) -> list[int]:
        """The columns of players, games or days. Empty in the layout with one row a result."""
        return self.players or list(self.games) or self.days

    @property
    def one_person(self) -> bool:
        return not (self.players or self.roles.keys() & {"player", "name"})

    @property
    def result_columns(self) -> list[int]:
        """Those in which each filled cell is a result."""
        main = [self.roles[role] for role in ("score", "result", "guesses", "grid", "share") if role in self.roles]
        counts = [self.roles["unsolved"]] if "unsolved" in self.roles and "game" not in self.roles else []
        return self.spread or main[:1] + counts


def layout_of(table: Table, filename: str, game: Game | None) -> Layout | None:
    """None if the row is no header of a results sheet. `game` is the one that the user has named."""
    return _Survey(table, filename, game).layout()


class _Survey:
    def __init__(self, table: Table, filename: str, game: Game | None) -> None:
        self.header, self.filename, self.worksheet = table.header, filename, table.name
        self.rows = [row for _, row in table.sample if not headings.is_summary(next(filter(None, row)))]
        self.above = table.above[-1][1] if table.above else []
        self.titles = [titles[0] for _, row in table.above[:3] if len(titles := cells.filled(row)) == 1]
        self.keys = [key_of(heading) for heading in self.header]
        self.named = game_in(table.name) or game
        self.found = Layout(self.named or WORDLE)
        self.roles = self.found.roles
        self.offered = [(*role, place) for place, heading in enumerate(self.header) if (role := role_of(heading))]

    def values(self, place: int) -> list[str]:
        return cells.filled(row[place] for row in self.rows)

    def mostly(self, place: int, test: Callable[[str], object]) -> bool:
        values = self.values(place)
        return 2 * sum(bool(test(value)) for value in values) > len(values)

    def free(self) -> list[int]:
        taken = {*self.roles.values(), *self.found.games, *self.found.players, *self.found.days, *self.found.guesses}
        taken.update(place for _, places in self.found.joined for place in places)
        return [place for place in range(len(self.header)) if place not in taken]

    def note(self, text: str, places: list[int]) -> None:
        if places:
            names = [quoted(self.header[at]) if self.header[at] else _letters(at) for at in places]
            self.found.notes.append(text.format(f"column{'s' * (len(names) > 1)} {listing(names, 1000)}"))

    def layout(self) -> Layout | None:
        self._join_parts()
        self._take_roles()
        if not self._find_days():
            if self._is_data():
                return None
            self._find_puzzles()
            numbered = "game" in self.roles and self.mostly(self.roles["game"], lambda cell: cells.game_of(cell)[1])
            if not (numbered or self.roles.keys() & {"puzzle", "date", "crossword", "share"}):
                return None
        self._find_game()
        self._drop_tallies()
        if not (self.found.days or self.roles.keys() & _RESULT_ROLES):
            self._find_results()
        if not (self.found.result_columns or "time" in self.roles):
            return None
        self._check_game()
        self._find_names()
        self.note("Did not use the {}.", [at for at in self.free() if self.values(at)])
        for place in self.roles.values():
            if self.keys[place] and self.keys.count(self.keys[place]) > 1:
                self.found.problem = f"Two columns are headed {quoted(self.header[place])}. Remove or rename one."
        return self.found

    def _is_data(self) -> bool:
        """Whether the row has a date or a puzzle's number, as the rows below it have."""
        opening = list(enumerate(self.header[:20]))
        return any(readings(cell) or (_is_puzzle(cell) and self.mostly(at, _is_puzzle)) for at, cell in opening)

    def _find_days(self) -> bool:
        """Whether the headings are mostly dates or puzzles, with the players down the side."""
        if not any(readings(heading) or _is_puzzle(heading) for heading in self.header[1:12]):
            return False
        days = [at for at, heading in enumerate(self.header) if readings(heading) or _is_puzzle(heading)]
        plain = len(self.header) - sum(map(headings.is_statistic, self.header))
        if len(days) < max(2, plain / 2) or not days[0] or self.roles.keys() - {"player", "name", "game"}:
            return False
        if any(self.mostly(at, readings) for at in days[:3]):
            return False
        if not self.roles.keys() & {"player", "name"}:
            self.roles["player"] = 0
        self.found.days = days
        return True

    def _join_parts(self) -> None:
        for role, (form, parts) in _IN_PARTS.items():
            places = [self.keys.index(part) for part in parts if part in self.keys]
            if len(places) < len(parts) or any(one == role and at not in places for one, _, at in self.offered):
                continue
            # Beside `minutes`, `seconds` may be the whole time again, and `day` may be a weekday.
            ends = [whole_number(cell) for cell in self.values(places[-1])]
            if role == "name" or all(number is not None and number < 60 for number in ends):
                self.roles[role] = places[-1]
                self.found.joined.append((form, places))
                self.offered = [offer for offer in self.offered if offer[2] not in places]

    def _take_roles(self) -> None:
        """A heading that has several meanings gets the one that its cells bear out."""
        offered = {role for role, _, _ in self.offered}
        for role, _, place in sorted(self.offered, key=lambda offer: offer[1:]):
            if role == "spare" or (role == "game" and self.mostly(place, _numbers_a_game)):
                continue
            if self.keys[place] == "author" and "printdate" in self.keys:
                continue  # who set the crossword
            if role in ("player", "name") and "" in self.header[1:place] and not _RESULT_ROLES & offered:
                continue  # of a table of totals beside the results
            if role == "puzzle" and self.mostly(
                place, lambda cell: cells.game_of(cell)[0] and not cells.game_of(cell)[1]
            ):
                role = "game"
            elif role in ("share", "score", "result"):
                shares = any(map(cells.is_share, self.values(place)))
                if role == "share" and not shares:
                    continue
                role = "share" if shares and (role == "share" or self.mostly(place, cells.is_share)) else role
            if role == "guesses" and self.mostly(place, lambda cell: len(cell) < 5 or cell[0].isdecimal()):
                role = "score"
            elif role == "result" and self.mostly(place, lambda cell: cells.is_flag(cell) and len(cell) > 1):
                role = "solved"
            if role == "time" and self.found.game.scale.kind == "time":
                self.roles.setdefault(role, place)
            test = {"solved": cells.is_flag, "time": lambda cell: cells.seconds_of(cell, 60) is not None}.get(role)
            if not (test and self.values(place)) or self.mostly(place, test):
                self.roles.setdefault(role, place)
        words = [at for at in self.free()[:30] if headings.is_guess(self.header[at])]
        if (
            words
            and "guesses" not in self.roles
            and self.mostly(words[0], lambda cell: len(cell) == 5 and cell.isalpha())
        ):
            self.found.guesses, self.roles["guesses"] = words, words[0]
        if self.roles.keys() & {"score", "result", "guesses", "unsolved"}:
            self.roles.pop("share", None)
        elif len(
            pasted := [at for at in self.free()[:30] if any(map(cells.is_share, self.values(at)))]
        ) == 1 and self.mostly(pasted[0], cells.is_share):
            self.roles.setdefault("share", pasted[0])
        if "unsolved" in self.roles and self.roles.keys() & {"score", "result", "guesses"}:
            # Beside a score, `Failed` or `Misses` is about that game.
            said = "unsolved" in key_of(self.header[self.roles["unsolved"]])
            if not (said or self.roles.keys() & {"crossword", "clues", "game"}):
                del self.roles["unsolved"]

    def _find_puzzles(self) -> None:
        """A column with a vague heading, or none, may hold the puzzles' numbers or dates."""
        dated = "date" in self.roles
        for place in self.free()[:20] if "puzzle" not in self.roles else []:
            heading = self.header[place]
            vague = (role_of(heading) or [""])[0] in ("spare", "game")
            numbers = [puzzle_number(cell) for cell in self.values(place)]
            likely = bool(numbers) and all(number in _LIKELY_PUZZLES for number in numbers if number is not None)
            likely = likely and self.mostly(place, puzzle_number)
            if not dated and self.mostly(place, readings):
                self.roles["date"], dated = place, True
                self.note("Took the {} for the dates.", [] if vague else [place])
            elif likely and (vague or (not dated and not self.found.game.scale.highest > 31 and self._rises(place))):
                self.roles["puzzle"] = place
                self.note("Took the {} for the puzzles' numbers.", [] if vague else [place])
                if game := game_in(heading):
                    self.named = self.found.game = game
                return
        spare = [place for role, _, place in self.offered if role in ("spare", "game") and place in self.free()]
        if spare and not self.roles.keys() & {"puzzle", "date"}:
            self.roles["puzzle"], heading = spare[0], self.header[spare[0]]
            from_one = [puzzle_number(cell) for cell in self.values(spare[0])[:2]] == [1, 2]
            if (from_one or "month" in self.keys) and key_of(heading) != "wordle":
                self.found.problem = (
                    f"The column {quoted(heading)} counts from 1, so it does not say which puzzles these were. "
                    "Add a `date` column, or head it `puzzle` if it does."
                )

    def _rises(self, place: int) -> bool:
        """Whether the column counts up in ones, as a row counter does."""
        numbers = [number for cell in self.values(place) if (number := puzzle_number(cell)) is not None]
        steps = [later - earlier == 1 for earlier, later in pairwise(numbers)]
        return sum(steps) > 0.7 * len(steps)

    def _find_game(self) -> None:
        """Where nobody has named the game, the file's name or NYT's own headings may."""
        found = self.found
        # Google Sheets saves a worksheet as `Workbook - Worksheet.csv`.
        stem = self.filename.rpartition(".")[0]
        labels = [("the worksheet's name", self.worksheet), *(("the title", title) for title in self.titles)]
        labels += [("the file's name", stem.rpartition(" - ")[2]), ("the file's name", stem)]
        for source, label in labels if "game" not in self.roles else []:
            if not self.named and (game := self._game_called(label)):
                self.named = found.game = game
                if game not in (WORDLE, CROSSWORD):
                    found.notes.append(f"Took the results for {game.name}, from {source}.")
        if not self.named and "time" in self.roles and _NYT_HEADINGS.intersection(self.keys):
            self.named = found.game = GAMES["nyt-crossword"]
            if "game" not in self.roles:
                found.notes.append(f"Took the times for {found.game.name}, since the headings are NYT's.")
        if self.named and self.named not in (WORDLE, CROSSWORD):
            own = [at for at, heading in enumerate(self.header) if key_of(heading) in map(key_of, self.named.unit)]
            if own and not self.roles.keys() & {"score", "result"} and own[0] != self.roles.get("time"):
                self.roles.update(score=own[0])
                if self.roles.get("unsolved") == own[0]:
                    del self.roles["unsolved"]

    def _game_called(self, label: str) -> Game | None:
        """Among other words, as in `Queens College`, a game's name counts only if the cells bear it out."""
        if game := game_in(label):
            # A file of times called `crosswords` does not say which crossword.
            return None if game.has_series and self.roles.keys() & {"score", "result", "guesses", "time"} else game
        if len(games := games_among(label)) != 1 or (game := games.pop()).has_series:
            return None
        places = [at for role, at in self.roles.items() if role in ("score", "result", "time")] or self.free()[:20]
        values = [cell for at in places or self.found.days[:20] for cell in self.values(at)]
        fit, wordles = ({cell for cell in values if cells.is_score(one, cell)} for one in (game, WORDLE))
        return game if fit and wordles <= fit and (fit - wordles or game.scale.kind != "time") else None

    def _drop_tallies(self) -> None:
        """Beside the players' columns, `Count` is how many played, and `Result` may be who won."""
        roles = self.roles.keys() & _RESULT_ROLES
        if len(roles) != 1 or self.roles.keys() & {"player", "name", "crossword", "clues", "game"}:
            return
        place, game = self.roles[role := roles.pop()], self.found.game
        unlike = role in ("score", "result") and not any(cells.is_score(game, cell) for cell in self.values(place))
        if (unlike or self.keys[place] == "count") and not game.has_series:
            others = [at for at in self.free()[:30] if not headings.is_statistic(self.header[at])]
            if sum(self._scores(at, game) for at in others) > 1:
                del self.roles[role]

    def _find_names(self) -> None:
        """Rows that share a puzzle are several people's, under whatever heading tells them apart."""
        found = self.found
        if found.players or found.days or self.roles.keys() & {"player", "name", "unsolved", "crossword"}:
            return
        dated = [self.roles[role] for role in ("puzzle", "date") if role in self.roles][:1]
        same = [*dated, *([self.roles["game"]] if "game" in self.roles else [])]
        puzzles = {tuple(str(readings(row[at]) or row[at]) for at in same) for row in self.rows}
        texts = {at: set(self.values(at)) for at in self.free()[:20] if not headings.is_statistic(self.header[at])}
        emails = [at for at, names in texts.items() if len(names) > 1 and all(map(_EMAIL.fullmatch, names))]
        for place, names in texts.items() if dated and len(puzzles) <= 0.75 * len(self.rows) else []:
            worded = all(name[0].isalpha() and not cells.is_flag(name) for name in names)
            if worded and place not in emails and 1 < len(names) <= len(self.rows) / 2:
                self.roles["player"] = place
                self.note("Took the {} for the players.", [place])
                return
        if emails:
            found.problem = (
                f"Only {quoted(self.header[emails[0]])} says whose each row is. Add a `name` column, or head that one "
                "`player` to show the addresses as names."
            )

    def _find_results(self) -> None:
        """No heading says `score`, so the results are under the names of games or of players, or are grids or times."""
        found, nameless = self.found, not self.roles.keys() & {"player", "name"}
        if "grid" in self.roles:
            return
        label = f"{self.filename} {self.worksheet}".lower()
        counts = "crossword" in self.roles or ("crossword" in label and "wordle" not in label)
        if counts and (not self.named or self.named.has_series):
            found.game = CROSSWORD
        free = [place for place in self.free() if self.header[place].strip("-:")]
        if nameless and self._find_players_of_games(free):
            return
        if found.game.has_series and free and all(self.mostly(at, _is_many) for at in free[:20]):
            found.problem = WHICH_GAME
        games = {at: game for at in free if (game := game_in(self.header[at])) and self._scores(at, game)}
        people = self._people([place for place in free if place not in games]) if nameless else []
        # Beside `Date` and `Time`, a column of numbers is more likely a remark on the solve than a player.
        if "time" in self.roles and self.header[self.roles["time"]].lower() != "time":
            people = [at for at in people if self._scores(at, WORDLE) and set(self.values(at)) != {"1"}]
        timed = "time" in self.roles and (len(people) < 2 or not all(map(self._looks_like_name, people)))
        if games and not people:
            found.games = games
            self.note("Took the {} for games.", list(games))
        elif (timed and (self.named or found.game).scale.kind == "time") or (timed and not people):
            return
        elif len(people) == 1 and not self._looks_like_name(people[0]):
            self.roles["unsolved" if found.game.has_series else "score"] = people[0]
            self.note("Took the {} for one person's scores.", people)
        elif people:
            found.players = sorted([*people, *games])
            self.note("Took the {} for a player.", people if len(found.players) == 1 else [])
        elif not nameless:
            scores = [at for at in free if SCORE_WORDS & {*words_of(self.header[at])} and self._scores(at, found.game)]
            if len(scores) == 1:
                self.roles["score"] = scores[0]
                self.note("Took the {} for the scores.", scores)
        self.roles.pop("time", None)

    def _find_players_of_games(self, places: list[int]) -> bool:
        """Whether each column is a player's at one game: `Ada Wordle`, or `Ada` under a row that names the games."""
        found = self.found
        over = [*accumulate(self.above, lambda last, cell: cell or last, initial="")][1:]
        games, names = {}, {}
        for at in places[:200]:
            heading = self.header[at]
            splits = [(heading[: gap.start()], heading[gap.end() :]) for gap in _GAP.finditer(heading[:80])]
            pairs = [*splits, *(split[::-1] for split in splits), (heading, "".join(over[at : at + 1] or over[-1:]))]
            for name, label in pairs if not (headings.is_statistic(heading) or game_in(heading)) else []:
                if at not in games and (game := game_in(label)):
                    games[at], names[at] = game, name
        if len(set(games.values())) < 2:
            return False
        found.players, found.games, found.names = list(games), games, names
        return True

    def _looks_like_name(self, place: int) -> bool:
        heading = self.header[place]
        return not SCORE_WORDS.intersection(words_of(heading)) and not ("_" in heading and heading.islower())

    def _scores(self, place: int, game: Game) -> bool:
        return self.mostly(place, lambda cell: cells.is_score(game, cell))

    def _people(self, places: list[int]) -> list[int]:
        """Those of the columns that are players', and not counters, totals or remarks."""
        game, header = self.found.game, self.header
        doubtful = [at for at in places if headings.is_extreme(header[at]) or key_of(header[at]) in ("day", "no")]
        plain = [
            at for at in places if not (at in doubtful or role_of(header[at]) or headings.is_statistic(header[at]))
        ]
        scored = {at for at in plain if any(cells.is_score(game, c) or cells.is_share(c) for c in self.values(at))}
        if scored:
            plain = [at for at in plain if (at in scored or not self._is_prose(at)) and not self._is_average(at)]
        doubtful = [
            at for at in doubtful if self._scores(at, game) and (headings.is_extreme(header[at]) or not self._rises(at))
        ]
        people = [at for at in doubtful if not self._repeats_extreme(at, [*plain, *doubtful])]
        self.note("Took the {} for people's scores, which is what the cells look like.", people)
        return sorted([*plain, *people])

    def _is_prose(self, place: int) -> bool:
        """Of a column without one score. A single odd cell is rather a typo, which is reported as one."""
        values = self.values(place)
        return len(values) > 2 or any(len(value) > 2 and not cells.is_time(value) for value in values)

    def _is_average(self, place: int) -> bool:
        values = self.values(place)
        fractions = sum(cells.is_fraction(cell) and not cells.is_score(self.found.game, cell) for cell in values)
        return fractions > max(1, len(values) / 4)

    def _repeats_extreme(self, place: int, among: list[int]) -> bool:
        """Whether the column is nearly always the lowest, or nearly always the highest, of its row's other scores."""
        game, low, high, rows = self.found.game, 0, 0, 0
        if not headings.is_extreme(self.header[place]):
            return False
        for row in self.rows:
            scores = {at: cells.score_of(game, row[at])[0] for at in among if cells.is_score(game, row[at])}
            others = [score for at, score in scores.items() if at != place]
            if place in scores and others:
                rows += 1
                solved = [score for score in others if score is not None]
                low += scores[place] == min(solved, default=None)
                high += scores[place] == max(solved, default=None) or (scores[place] is None and None in others)
        matches = {"min": low, "low": low, "max": high, "high": high}.get(key_of(self.header[place]), max(low, high))
        return matches >= 0.9 * rows > 0

    def _check_game(self) -> None:
        found = self.found
        if "time" in self.roles and not (found.game.scale.kind == "time" or self.roles.keys() & {"unsolved", "game"}):
            time = self.roles.pop("time")
            if not found.result_columns:
                self.roles["time"], found.problem = time, WHICH_GAME
        elif not (self.named or found.games or "game" in self.roles):
            timed = any(self.mostly(at, cells.is_time) for at in found.result_columns[:20])
            found.problem = WHICH_GAME if timed else found.problem


def _is_puzzle(cell: str) -> bool:
    return (puzzle_number(cell) or 0) in _LIKELY_PUZZLES


def _is_many(cell: str) -> bool:
    """More clues than a solver usually leaves, and so more likely seconds."""
    return (whole_number(cell) or 0) > 30


def _letters(place: int) -> str:
    """A column as a spreadsheet names it."""
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _numbers_a_game(cell: str) -> bool:
    """`1,728`, `Game 3` or a date, where a `Game` column more often names one."""
    return puzzle_number(cell.lower().removeprefix("game")) is not None or bool(readings(cell))
