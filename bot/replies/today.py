"""`/today`: a day's results, in one game or in all."""

from dataclasses import replace
from datetime import date, timedelta

from analytics.charts.panels import Panel, flow
from bot.core.seasons import OVERALL, week_of
from bot.core.wording import listing
from bot.figures.contests import contest_of, key_of
from bot.figures.days import Puzzle, current_day, foremost_first, left_to_play, puzzles_on
from bot.figures.tallies import awaits_app, games_of, widest_scope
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
    game, caller = group.game(question.game) if question.game else None, group.find(question.caller)
    current = {one: current_day(group, one, caller) for one in games_of(group, game) or [WORDLE]}
    puzzles = foremost_first([p for one, day in current.items() for p in puzzles_on(group, one, question.day or day)])
    playing = current[puzzles[0].game if puzzles else next(iter(current))]
    day = question.day or playing
    over, controls = day < playing, _controls(group, question, game, day, playing)
    if not puzzles:
        doubt = days.doubt(group, day - timedelta(days=not over)) if WORDLE in current else ""
        return Reply(f"{_nobody(group, game, day, over)}\n{doubt}".strip(), controls=controls)

    first = puzzles[0]
    headline = days.headline(group, first, over, days.shown_word(group, first))
    if len(puzzles) > 1:
        headline += f" {len(puzzles):,} puzzles played{'' if over else ' so far'}."
    footer, left, waiting = "", "", []
    if over:
        remark, panels = days.against_the_world(group, first)
    else:
        outlook = (days.outlook(group, day) or _NO_WORD) * (first.wordle is not None)
        remark, panels = f"{_chasers(group, first)} {outlook}".strip(), []
        week = contest_of(group, game or widest_scope(group), week_of(day, group.today))
        if len(week.table.standings.order) > 1:
            panels.append(race_panel(week, rows=3))
            footer = f"The table shows the week's points{' in all games' * (week.game is None)}."
    if question.caller and day == playing and not game:
        member = question.caller if caller is None else group.players[caller]
        if waiting := [one.name for one in left_to_play(group, caller, current)]:
            left = f"Left for {names.written(member)}: {listing(waiting, 90)}."
            panels += [Panel(f"Left for {phrases.short(member)}", flow(waiting, 2), wide=True)] * (len(current) > 1)
        elif len(current) > 1:
            left = f"{names.written(member)} has played everything."
    doubt = "".join(days.doubt(group, puzzle.day) for puzzle in puzzles if puzzle.game is WORDLE)
    text, unsaid = phrases.fitted(headline, [doubt, left, remark or _chasers(group, first)])
    when = f"{phrases.weekday(day, group.today)} · {len(first.results):,} played"
    figures = {
        "played": len(first.results),
        "leaders": [group.players[player].name for player in first.winners],
        "games": {puzzle.game.key: len(puzzle.results) for puzzle in puzzles},
        "left": waiting,
    }
    return Reply(
        text,
        days.picture(group, puzzles, over, when, panels, footer, rows=2 if len(puzzles) == 1 else 1),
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
    if wordle and awaits_app(group, day):
        when = "A game in the Wordle app counts as it ends or, if several played at once, with the app's recap."
        return f"No scores yet today. {when} {outlook}".strip()
    what = "a result today" if game is None or game.has_series else f"today's {game.name}"
    return f"Nobody has posted {what} yet. {phrases.how_to_play(group, game)} {outlook}".strip()


def _controls(group: Group, question: Today, game: Game | None, day: date, playing: date) -> tuple[Choice | Menu, ...]:
    if not group.games:
        return ()
    before, after = day - timedelta(days=1), day + timedelta(days=1)
    week = week_of(min(day, group.today), group.today)
    return (
        Choice("Day before", replace(question, day=before), bool(game and before < game.calendar.first_day)),
        Choice("Day after", replace(question, day=after if after < playing else None), day >= playing),
        Choice("The week", Leaderboard(key_of(game or widest_scope(group)), week.lasting_key)),
        *game_menu(group, key_of(game), lambda key: replace(question, game=None if key == OVERALL else key), OVERALL),
    )
