"""`/today`: a day's results, in one game or in all."""

from dataclasses import replace
from datetime import date, timedelta

from analytics.charts.panels import Panel, flow
from bot.core.seasons import OVERALL, week_of
from bot.core.wording import escape, listing
from bot.figures.contests import contest_of, key_of
from bot.figures.days import Puzzle, current_puzzles, foremost_first, left_to_play, puzzles_on
from bot.figures.tallies import games_of, widest_scope
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.replies import days, names, phrases
from bot.replies.dispatch import answers
from bot.replies.league import race_panel
from bot.replies.menus import game_menu
from bot.replies.questions.contests import Leaderboard, Today
from bot.replies.reply import Choice, Menu, Reply
from bot.results.group import Group

_NO_WORD = "I could not look up the word, so I cannot say how hard it is."


@answers
def today(question: Today, group: Group) -> Reply:
    game = group.game(question.game) if question.game else None
    games, asked = games_of(group, game), question.day
    found = [current_puzzles(group, one) if asked is None else puzzles_on(group, one, asked) for one in games]
    puzzles = foremost_first([puzzle for some in found for puzzle in some])
    playing = (game or (puzzles[0].game if puzzles else WORDLE)).calendar.day_at(group.now, group.zone)
    day = puzzles[0].day if puzzles else asked or playing
    over = asked is not None and asked < min(playing, group.today)
    controls = _controls(group, question, game, day, playing)
    if not puzzles:
        return Reply(_nobody(group, game, day, over), controls=controls)

    first, caller = puzzles[0], group.find(question.caller)
    word = group.word(first.wordle) if first.wordle is not None else None
    title = f"{first.title}{f' ({word})' if word and word.shown else ''}"
    headline = f"**{days.outcome(group, first, over, names.written)}** in {escape(title)}."
    if len(puzzles) > 1:
        headline += f" {len(puzzles):,} puzzles played{'' if over else ' so far'}."
    panels, footer = [], ""
    remark, world_lines = days.against_the_world(group, first) if over else ("", [])
    if world_lines:
        panels.append(Panel("Us and the world", world_lines))
    if not over:
        outlook = (days.outlook(group, day) or _NO_WORD) * (first.wordle is not None)
        remark = f"{_chasers(group, first)} {outlook}".strip()
        week = contest_of(group, game or widest_scope(group), week_of(day, group.today))
        if len(week.table.standings.order) > 1:
            panels.append(race_panel(week, rows=3))
            footer = f"The table shows the week's points{' in all games' * (week.game is None)}."

    left, waiting = "", []
    if question.caller and not over and not game:
        waiting = [one.name for one in left_to_play(group, caller, puzzles)]
        name = names.written(question.caller if caller is None else group.players[caller])
        left = f"Left for {name}: {listing(waiting, 90)}." if waiting else f"{name} has played everything."
        left *= bool(waiting) or len(games) > 1
        if waiting and len(games) > 1:
            name = phrases.short(question.caller if caller is None else group.players[caller])
            panels.append(Panel(f"Left for {name}", flow(waiting, 2), wide=True))
    guessed = any(one.wordle is not None and group.recaps.guessed(one.wordle) for one in puzzles)
    text, unsaid = phrases.fitted(headline, [f"-# {days.GUESSED}" * guessed, left, remark or _chasers(group, first)])
    subtitle = f"{title} · {phrases.weekday(day, group.today)} · {len(first.results):,} played"
    figures = {
        "played": len(first.results),
        "leaders": [group.players[player].name for player in first.winners],
        "games": {puzzle.game.key: len(puzzle.results) for puzzle in puzzles},
        "left": waiting,
    }
    return Reply(
        text,
        days.picture(group, puzzles, over, subtitle, panels, footer, rows=2 if len(puzzles) == 1 else 1),
        days.alt_text(group, puzzles),
        figures,
        details=days.details(group, unsaid, puzzles),
        controls=controls,
    )


def _chasers(group: Group, puzzle: Puzzle) -> str:
    behind = slice(len(puzzle.winners), len(puzzle.winners) + 2)
    solved = (~puzzle.places.failed[behind]).sum() if puzzle.winners else 0
    return f"Next: {listing(days.entries(group, puzzle, behind, names.written)[:solved])}." * bool(solved)


def _nobody(group: Group, game: Game | None, day: date, over: bool) -> str:
    game = game or widest_scope(group)
    if over:
        return f"Nobody played {game.name if game else 'anything'} on {phrases.weekday(day, group.today)}."
    wordle = game is WORDLE or (game is None and (WORDLE in group.games or not group.games))
    outlook = days.outlook(group, day) if wordle else ""
    what = "a result today" if game is None or game.has_series else f"today's {game.name}"
    return f"Nobody has posted {what} yet. {phrases.how_to_play(group, game)} {outlook}".strip()


def _controls(group: Group, question: Today, game: Game | None, day: date, playing: date) -> tuple[Choice | Menu, ...]:
    if not group.games:
        return ()
    before, after = day - timedelta(days=1), day + timedelta(days=1)
    week = week_of(min(day, group.today), group.today)
    return (
        Choice("Day before", replace(question, day=before), bool(game and before < game.calendar.first_day)),
        Choice("Day after", replace(question, day=after if after < playing else None), question.day is None),
        Choice("The week", Leaderboard(key_of(game or widest_scope(group)), week.key)),
        *game_menu(group, key_of(game), lambda key: replace(question, game=None if key == OVERALL else key), OVERALL),
    )
