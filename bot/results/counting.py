"""Which submissions count. Everything here is a function of the ledger alone, never of the order it was written in."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

import numpy as np

from bot.core.players import Player, fold
from bot.core.snowflakes import seconds_of
from bot.results.group import Flags, Games, Group, Ints, Solves
from bot.results.placement import KnownScores, Recaps, place_recaps
from bot.store.ledger import CROSSWORD_BITS, RECAP_BITS, WORDLE_BITS, Ledger, Source

_RESULT_SHIFT = 8
"""A Wordle code above this many bits is its puzzle and player; the bits below are the claim."""
_SEAT_BITS = WORDLE_BITS["seat"]


def derive(ledger: Ledger, now: datetime) -> Group:
    zone = ZoneInfo(ledger.timezone) if ledger.timezone else None
    players, owner = _players(ledger)
    games, last_recapped = _games(ledger, owner, zone)
    solves, series = _solves(ledger, owner)
    active = np.zeros(len(players), dtype=bool)
    active[games.player] = active[solves.player] = True
    if not active.all():
        index = np.cumsum(active) - 1
        games, solves = replace(games, player=index[games.player]), replace(solves, player=index[solves.player])
    shown = _distinct([player for player, has_results in zip(players, active, strict=True) if has_results])
    answers = {int(puzzle): word for puzzle, word in json.loads(ledger.answers).items()}
    return Group(shown, games, solves, series, answers, now, zone or UTC, last_recapped)


def listed_players(ledger: Ledger) -> dict[str, Player]:
    """The players by key, with their names as stored rather than as shown."""
    return {key: Player(key, name, username) for _, key, name, username, _ in json.loads(ledger.players)}


def _players(ledger: Ledger) -> tuple[list[Player], Ints]:
    """The players in order of key, and for each seat the index of the one its results belong to."""
    rows = sorted(json.loads(ledger.players), key=lambda row: row[1])
    own = [row for row in rows if row[4] is None]
    index = {row[0]: place for place, row in enumerate(own)}
    owner = np.zeros(max((row[0] for row in rows), default=0) + 1, dtype=np.int64)
    for seat, *_, linked_to in rows:
        owner[seat] = index[seat if linked_to is None else linked_to]
    return [Player(key, name or f"Member {key[-4:]}", username) for _, key, name, username, _ in own], owner


def _distinct(players: list[Player]) -> tuple[Player, ...]:
    """Namesakes are told apart by username or, without one, by number."""
    namesakes = Counter(fold(player.name) for player in players)
    taken = {name for name, number in namesakes.items() if number == 1}
    shown = []
    for player in players:
        if namesakes[fold(player.name)] > 1:
            name = f"{player.name} ({player.username})" if player.username else player.name
            number = 1
            while fold(name) in taken:
                number += 1
                name = f"{player.name} ({number})"
            taken.add(fold(name))
            player = replace(player, name=name)
        shown.append(player)
    return tuple(shown)


def _words(codes: str) -> Ints:
    return np.frombuffer(bytes.fromhex(codes), dtype=">i8").astype(np.int64)


def _field(words: Ints, layout: Mapping[str, int], name: str) -> Ints:
    return (words >> _shift(layout, name)) & ((1 << layout[name]) - 1)


def _shift(layout: Mapping[str, int], name: str) -> int:
    return sum(list(layout.values())[list(layout).index(name) + 1 :])


def _code(puzzle: Ints, player: Ints) -> Ints:
    return ((puzzle << _SEAT_BITS) + player) << _RESULT_SHIFT


def _firsts(keys: Ints) -> Flags:
    """Marks the first of each run of equal keys."""
    first = np.ones(len(keys), dtype=bool)
    first[1:] = keys[1:] != keys[:-1]
    return first


def _games(ledger: Ledger, owner: Ints, zone: tzinfo | None) -> tuple[Games, int | None]:
    """The games that count, and the puzzle of the latest official recap."""
    codes = _words(ledger.wordles)
    seat = _field(codes, WORDLE_BITS, "seat")
    codes += (owner[seat] - seat) << _RESULT_SHIFT
    grid = np.zeros(len(codes), dtype=np.int64)
    if ledger.grids:
        asked = np.fromstring(ledger.grids, dtype=np.int64, sep=",")
        grid[-len(asked) :] = asked
    best, best_grid = _best(codes, grid)
    if len(recapped := _recapped(ledger, owner, best, zone)):
        best, best_grid = _best(np.concatenate([codes, recapped]), np.concatenate([grid, np.zeros_like(recapped)]))
    if strikes := json.loads(ledger.strikes):
        seat, puzzle = np.array(strikes, dtype=np.int64).T
        kept = ~np.isin(best >> _RESULT_SHIFT, _code(puzzle, owner[seat]) >> _RESULT_SHIFT)
        best, best_grid = best[kept], best_grid[kept]
    player, puzzle, score, hard, archive = (
        _field(best, WORDLE_BITS, name) for name in ("seat", "puzzle", "score", "hard", "archive")
    )
    last = int(_field(recapped, WORDLE_BITS, "puzzle").max()) if len(recapped) else None
    return Games(player, puzzle, score, hard - 1, archive > 0, best_grid), last


def _best(codes: Ints, grid: Ints) -> tuple[Ints, Ints]:
    """The submission that counts for each puzzle and player, and its grid.

    An on-time submission beats an archive one, then the better source wins, then the earlier message. A grid or a
    hard-mode mark that it lacks comes from the best other submission with the same score.
    """
    # Sorting values that carry their own position is several times faster than a stable argsort.
    position_bits = 63 - sum(WORDLE_BITS.values()) + _shift(WORDLE_BITS, "source")
    ranked = np.sort((codes >> _shift(WORDLE_BITS, "source") << position_bits) + np.arange(len(codes)))
    order = ranked & ((1 << position_bits) - 1)
    codes, grid = codes[order], grid[order]
    first = _firsts(codes >> _RESULT_SHIFT)
    if first.all():
        return codes, grid
    best, best_grid = codes[first], grid[first]
    others = np.flatnonzero(~first)
    result = others - np.arange(1, len(others) + 1)
    agree = _field(codes[others], WORDLE_BITS, "score") == _field(best[result], WORDLE_BITS, "score")
    others, result = others[agree], result[agree]

    def borrowed(own: Ints, offered: Ints) -> tuple[Ints, Ints]:
        useful = np.flatnonzero((own == 0) & (offered != 0))
        useful = useful[_firsts(result[useful])]
        return result[useful], offered[useful]

    rows, values = borrowed(best_grid[result], grid[others])
    best_grid[rows] = values
    rows, values = borrowed(_field(best[result], WORDLE_BITS, "hard"), _field(codes[others], WORDLE_BITS, "hard"))
    best[rows] += values << _shift(WORDLE_BITS, "hard")
    return best, best_grid


def _recapped(ledger: Ledger, owner: Ints, others: Ints, zone: tzinfo | None) -> Ints:
    """The official recaps' scores as codes, each under the puzzle that the evidence gives its recap."""
    rows = json.loads(ledger.recaps)
    if not rows:
        return others[:0]
    message, channel, streak, codes = zip(*rows, strict=True)
    entries = _words("".join(codes))
    recap = np.repeat(np.arange(len(rows)), [len(code) // 16 for code in codes])
    player, score = owner[_field(entries, RECAP_BITS, "seat")], _field(entries, RECAP_BITS, "score")
    sent = np.array([seconds_of(one) for one in message], dtype=np.int64)
    puzzles = place_recaps(
        Recaps(sent, np.array(channel), np.array(streak), recap, player, score),
        KnownScores(*(_field(others, WORDLE_BITS, name) for name in ("seat", "puzzle", "score"))),
        zone,
    )
    return _code(puzzles[recap], player) + (Source.APP_RECAP << _shift(WORDLE_BITS, "source")) + score


def _solves(ledger: Ledger, owner: Ints) -> tuple[Solves, tuple[str, ...]]:
    """Each player's latest submission for each crossword, and the names of the series that have any."""
    words = _words(ledger.crosswords).reshape(-1, len(CROSSWORD_BITS)).T
    row = {name: _field(word, bits, name) for word, bits in zip(words, CROSSWORD_BITS, strict=True) for name in bits}
    present = set(np.flatnonzero(np.bincount(row["series"])).tolist())
    names = {series: name for series, name in json.loads(ledger.series) if series in present}
    index = np.zeros(max(names, default=0) + 1, dtype=np.int64)
    index[list(names)] = np.arange(len(names))
    series, player = index[row["series"]], owner[row["seat"]]
    edition = np.where(row["number"] > 0, (1 << 40) + row["number"], (row["day"] << 20) + row["repeat"])
    _, crossword = np.unique((series << 41) + edition, return_inverse=True)
    _, from_end = np.unique(((crossword << _SEAT_BITS) + player)[::-1], return_index=True)
    latest = len(player) - 1 - from_end
    latest = latest[np.argsort(row["day"][latest], kind="stable")]
    solves = Solves(
        player, crossword, series, row["number"], row["day"], row["unsolved"], row["clues"], row["completion"] > 0
    )
    return solves.where(latest), tuple(names.values())
