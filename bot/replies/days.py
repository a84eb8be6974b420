"""A day's puzzles in words and as a picture, for `/today` and the recap."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta

import numpy as np

from analytics.charts import day as chart
from analytics.charts.lettering import drawable
from analytics.charts.panels import Line, Panel, flow
from bot.core.periods import Period
from bot.core.wording import escape, ordinal, plain, share
from bot.figures.days import Puzzle
from bot.figures.tallies import contested
from bot.figures.words import forecast_of
from bot.figures.world import world_day
from bot.games.feats import HOLE_IN_ONE, feat_in
from bot.games.registry import WORDLE
from bot.replies import names, phrases
from bot.replies.players import result
from bot.results.group import Group

_MOST_PANELS = 4


def outcome(group: Group, puzzle: Puzzle, over: bool, style: phrases.Style) -> str:
    """`Ada and Ben won with 3/6`. A lone player wins nothing."""
    results, game, winners = puzzle.results, puzzle.game, puzzle.winners
    best = float(results.score[0])
    score = "a hole in one" if feat_in(game, best) == HOLE_IN_ONE else result(game, best)
    if winners:
        verb = "won" if over else "leads" if len(winners) == 1 else "lead"
        return f"{phrases.who(group, winners, style, 24)} {verb} with {score}"
    if not puzzle.places.failed[0]:
        return f"{style(group.players[results.player[0]])} {'got' if over else 'is first in, with'} {score}"
    return "Nobody cracked it" if over else "Nobody has cracked it yet"


def headline(group: Group, puzzle: Puzzle, over: bool, word: str) -> str:
    """`word` is the answer as it may be written, if it may."""
    joint, answer = ":" if puzzle.places.failed[0] else " in", f" ({word})" * bool(word)
    return f"**{outcome(group, puzzle, over, names.written)}**{joint} {escape(puzzle.title)}{answer}."


def shown_word(group: Group, puzzle: Puzzle) -> str:
    """A Wordle's answer, once it has ended everywhere."""
    word = None if puzzle.wordle is None else group.word(puzzle.wordle)
    return str(word) if word and word.shown else ""


def entries(group: Group, puzzle: Puzzle, rows: slice, style: phrases.Style) -> list[str]:
    """`Ada (3)`, for some rows."""
    results = puzzle.results
    pairs = zip(results.player[rows].tolist(), results.score[rows].tolist(), strict=True)
    return [f"{style(group.players[player])} ({puzzle.game.mark(score)})" for player, score in pairs]


def alt_text(group: Group, puzzles: Sequence[Puzzle]) -> str:
    return " ".join(_in_full(group, puzzles, 1000, plain, names.spoken))


def details(group: Group, unsaid: Sequence[str], puzzles: Sequence[Puzzle]) -> str:
    """What the text had no room for, and then the scores."""
    lines = [line for at, line in enumerate(unsaid) if sum(map(len, unsaid[: at + 1])) < 700]
    room = 1900 - len("\n".join(lines))
    return "\n".join([*lines, *_in_full(group, puzzles, room, lambda title: f"**{escape(title)}**", names.written)])


def _in_full(
    group: Group, puzzles: Sequence[Puzzle], room: int, titled: Callable[[str], str], style: phrases.Style
) -> Iterator[str]:
    """A line of scores for each puzzle, in `room` characters."""
    for at, puzzle in enumerate(puzzles):
        title = titled(puzzle.title)
        own_room = room // min(len(puzzles) - at, 8) - len(title) - 20
        scores = entries(group, puzzle, slice(max(own_room // 12, 1)), style)
        line = f"{title}: {phrases.some(scores, len(puzzle.results), own_room)}."
        if (room := room - len(line) - 1) < 0:
            return
        yield line


def doubt(group: Group, day: date) -> str:
    """Asks for the time zone where only the hour of the official app's recap put it on that day."""
    if not group.recaps.guessed(WORDLE.calendar.number_on(day) or 0):
        return ""
    return "-# The Wordle app's scores may be a day out. An admin can settle that with `/setup timezone`."


def outlook(group: Group, day: date) -> str:
    """All that may be said of a live Wordle's word."""
    forecast = forecast_of(group, puzzle := WORDLE.calendar.number_on(day) or 0)
    which = "Today's Wordle" if day == group.today else f"Wordle {puzzle:,}"
    return f"{which} looks **{forecast.difficulty}**." if forecast else ""


def against_the_world(group: Group, puzzle: Puzzle) -> tuple[str, list[Panel]]:
    """In a sentence and, where there is something to compare, in a panel. A forecast is called one."""
    world = None if puzzle.wordle is None else world_day(group, puzzle.wordle)
    if world is None or world.our_mean is None:
        return "", []
    ours, theirs = f"{world.our_mean:.1f}", f"{world.mean:.1f}"
    lines = [Line("The world" if world.real else "World forecast", theirs, share=world.mean / 7)]
    sentence = f"The world averaged {theirs}" if world.real else f"The forecast for the world was {theirs}"
    if len(puzzle.results) > 1 and world.best:
        lines.insert(0, Line("Our average", ours, share=world.our_mean / 7, lead=float(ours) < float(theirs)))
        sentence = f"We averaged {ours}, {'the world' if world.real else 'against a world forecast of'} {theirs}"
    if world.best and world.best_beat >= 0.25:
        beat = f"{'' if world.real else 'about '}{share(world.best_beat)}"
        lines.append(Line("Our best beat", beat))
        if world.real:
            sentence += f"; {phrases.who(group, world.best, room=16)} beat {beat} of it"
    return f"{sentence}.", [Panel("Us and the world", lines)] * (len(lines) > 1)


def picture(
    group: Group, puzzles: Sequence[Puzzle], over: bool, when: str, panels: Sequence[Panel], footer: str, rows: int
) -> bytes:
    """The first puzzle's podium, in up to `rows` rows, then `panels` and the other puzzles."""
    first, *others = puzzles
    results, places, tiles = first.results, first.places, first.game.tiles
    room = chart.ROW * (rows if any(results.grid[: chart.ROW]) else 1)
    shown = len(results) if len(results) <= room else room - (room == chart.ROW)
    steps = np.unique(places.ahead[:shown], return_inverse=True)[1]
    stands = [
        chart.Stand(
            names.drawn(group.players[results.player[row]]),
            _score(first, row),
            _score(first, row, worded=False),
            ordinal(places.place[row]) if len(results) > 1 and not places.failed[row] else "",
            chart.ROW if places.failed[row] else int(steps[row]),
            bool(places.won[row]),
            [[tiles[letter] for letter in line] for line in results.grid[row].split("/")] if results.grid[row] else (),
        )
        for row in range(shown)
    ]
    rest = entries(group, first, slice(shown, shown + 24), phrases.short)
    also = [Panel("Also played", flow(rest, 2, len(results) - shown - len(rest)), wide=True)] if rest else []
    if len(others) <= _MOST_PANELS:
        games = [_panel(group, puzzle) for puzzle in others]
    else:
        games = [Panel("Other games", [_line(group, puzzle) for puzzle in others], wide=True)]
    starred = "* Hard mode." if (results.hard[:shown] == 1).any() else ""
    title, footer = outcome(group, first, over, names.titled), f"{footer} {starred}".strip()
    subtitle = " · ".join(filter(None, [first.title, shown_word(group, first), when]))
    return chart.draw(title, drawable(subtitle), footer, stands, [*also, *panels, *games] or _lately(group, first))


def _lately(group: Group, puzzle: Puzzle) -> list[Panel]:
    """Company for a lone player's result: their last few."""
    if len(puzzle.results) > 1:
        return []
    game, player = puzzle.game, int(puzzle.results.player[0])
    own = contested(group, game, Period(puzzle.day - timedelta(days=6), puzzle.day)).of(player)
    latest = zip(map(date.fromordinal, own.day[:-5:-1]), own.score[:-5:-1].tolist(), strict=True)
    lines = [Line(f"{day:%A}", game.write(score)) for day, score in latest]
    return [Panel("Latest games", [*lines, *[Line("A rival makes it a contest")] * (len(lines) < 4)])]


def _score(puzzle: Puzzle, row: int, worded: bool = True) -> str:
    game, score = puzzle.game, float(puzzle.results.score[row])
    if game.has_series:
        return f"{game.mark(score)} left" if score else "Clean"
    return f"{game.write(score) if worded else game.mark(score)}{'*' * int(puzzle.results.hard[row] == 1)}"


def _panel(group: Group, puzzle: Puzzle) -> Panel:
    players = puzzle.results.player
    worded = all(len(_score(puzzle, row)) <= 11 for row in range(len(players[:3])))
    lines = [
        Line(phrases.short(group.players[player]), _score(puzzle, row, worded), lead=bool(puzzle.places.won[row]))
        for row, player in enumerate(players[:3].tolist())
    ]
    return Panel(_heading(puzzle), lines, f"{len(players):,} played" * (len(players) > len(lines)))


def _heading(puzzle: Puzzle) -> str:
    return drawable(puzzle.title) if puzzle.game.has_series else puzzle.game.name


def _line(group: Group, puzzle: Puzzle) -> Line:
    heading = _heading(puzzle)
    if puzzle.places.failed[0]:
        return Line(heading, note="Nobody cracked it")
    best = phrases.who(group, puzzle.winners or puzzle.results.player.tolist(), phrases.short, 20)
    return Line(heading, result(puzzle.game, puzzle.results.score[0]), best)
