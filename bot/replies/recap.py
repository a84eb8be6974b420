"""The daily recap, and the champions' pictures that follow it."""

from dataclasses import replace
from datetime import timedelta

from analytics.charts.panels import Line, Panel
from bot.figures.contests import Contest, ended_contests, key_of, races_on
from bot.figures.days import Puzzle, days_behind, foremost_first, puzzles_on
from bot.figures.luck import day_luck
from bot.figures.records import highlights_of
from bot.figures.tallies import awaits_app, games_of, widest_scope
from bot.games.registry import WORDLE
from bot.replies import days, names, phrases
from bot.replies.champion import celebration
from bot.replies.dispatch import answers
from bot.replies.league import called, race_panel, total_text
from bot.replies.news import news
from bot.replies.questions.contests import Leaderboard, Recap, Records, Today
from bot.replies.reply import Choice, Reply
from bot.results.group import Group

_MOST_STORIES = 3
_MOST_WITH_CHANCES = 200
"""A larger field takes longer to play out than all the rest of a recap, so its chances are left to the board."""


@answers
def recap(question: Recap, group: Group) -> Reply:
    day, awaited = question.day, awaits_app(group, question.day)
    if question.patient and awaited:
        return Reply("")
    found = (puzzles_on(group, game, day - days_behind(group, game, day)) for game in games_of(group, None))
    puzzles = foremost_first([puzzle for some in found for puzzle in some])
    if not puzzles:
        # A week that ends on a day off still gets its champion.
        ended = [] if awaited else ended_contests(group, max(question.after, day - timedelta(days=1)), day)
        first_post, *others = [*map(celebration, ended)] or [Reply("")]
        return replace(first_post, followers=tuple(others))

    # These load each game's whole history, from which the races then take their days.
    highlights = {game: highlights_of(group, game, on) for game, on in {one.game: one.day for one in puzzles}.items()}
    first, races = puzzles[0], races_on(group, day)
    stories = news(group, highlights, races)
    wordle = next((puzzle for puzzle in puzzles if puzzle.wordle is not None), None)
    versus, world_panels = days.against_the_world(group, first)
    luck, luck_panels = _standouts(group, wordle) if wordle else ("", [])
    doubt = days.doubt(group, wordle.day) if wordle else ""
    outlook = days.outlook(group, group.today) if WORDLE in group.games else ""
    headline = days.headline(group, first, True, _word(group, first))
    lines = [doubt, *stories[:_MOST_STORIES], versus, luck, _leading(races) * (not stories), outlook]
    text, unsaid = phrases.fitted(headline, lines)

    odds = bool(races) and len(races[0].table.standings.order) <= _MOST_WITH_CHANCES and races[0].chances is not None
    panels = [race_panel(race, with_chances=odds and race is races[0], rows=3) for race in races]
    panels += [*world_panels, *luck_panels]
    footer = ""
    if races:
        footer = f"Tables show points{' in all games' * (races[0].game is None)}{', and the chance to win' * odds}."
    scope = key_of(widest_scope(group))
    boards = [Choice(race.period.name, Leaderboard(key_of(race.game), race.period.lasting_key)) for race in races]
    return Reply(
        text,
        days.picture(group, puzzles, True, phrases.weekday(first.day, group.today), panels, footer, rows=1),
        days.alt_text(group, puzzles),
        {"played": len(first.results), "winners": [group.players[one].name for one in first.winners], "news": stories},
        details=days.details(group, [*unsaid, *stories[_MOST_STORIES:]], puzzles),
        controls=(Choice("Today", Today()), *boards, Choice("Records", Records(scope))),
        followers=tuple(map(celebration, ended_contests(group, question.after, day))),
    )


def _leading(races: list[Contest]) -> str:
    """The state of the race, for a day without news."""
    if not races or races[0].finished:
        return ""
    race, leaders = races[0], races[0].table.standings.leaders
    verb = "leads" if len(leaders) == 1 else "lead"
    return f"{phrases.who(race.group, leaders)} {verb} {called(race)} with {total_text(race, leaders[0])}."


def _word(group: Group, puzzle: Puzzle) -> str:
    """Behind a spoiler while it is still live elsewhere, and never while it is live here."""
    word = group.word(puzzle.wordle) if puzzle.wordle is not None else None
    if word is None or puzzle.day >= group.today:
        return ""
    return str(word) if word.shown else word.behind_spoiler


def _standouts(group: Group, puzzle: Puzzle) -> tuple[str, list[Panel]]:
    found = day_luck(group, puzzle.wordle or 0)
    honours = [("🎯", "Best played", "Skill", found.best_played), ("🍀", "Luckiest", "Luck", found.luckiest)]
    sentences, lines = {}, []
    for sign, label, cause, one in honours:
        if one:
            player = group.players[one.player]
            said = "🎯 Best played and luckiest" if one.player in sentences else f"{sign} {label}"
            sentences[one.player] = f"{said}: {names.written(player)}."
            lines.append(Line(label, phrases.short(player), lead=True))
            if one.saved is not None:
                lines.append(Line(f"{cause} saved", f"{one.saved:.1f} guesses"))
            elif not (found.best_played and found.luckiest):
                lines.append(Line("Solved in", f"{one.score}/6"))
    return " ".join(sentences.values()), [Panel("Skill and luck", lines)] * bool(lines)
