"""What the replies about one or two players share."""

from collections.abc import Callable, Sequence
from datetime import date

from analytics.charts.lettering import drawable
from analytics.players.interface import Curve
from bot.core.players import Player
from bot.core.wording import count, listing
from bot.games.description import Game
from bot.replies import names
from bot.replies.menus import menu
from bot.replies.phrases import how_to_play
from bot.replies.questions import Question
from bot.replies.reply import Menu
from bot.results.columns import Results
from bot.results.group import Group


def played(game: Game, number: int) -> str:
    """`3 Queens games`, `1 crossword`."""
    return count(number, "crossword" if game.has_series else f"{game.name} game")


def result(game: Game, score: float | None) -> str:
    return "a clean solve" if game.has_series and score == 0 else game.write(score if score is None else float(score))


def level(game: Game, curve: Curve) -> str:
    """An estimate with its range."""
    return f"{game.figure(curve.estimate)} ({game.figure(curve.low)} to {game.figure(curve.high)})"


def no_results(group: Group, game: Game, missing: Sequence[Player], when: str = "") -> str:
    """Says how to add one in this game, and in no other."""
    who = listing([names.written(one if (at := group.find(one)) is None else group.players[at]) for one in missing])
    what = "counts of unsolved clues" if game.has_series else f"{game.name} results"
    if when:
        return f"No {what} for {who} {when}. Try a longer period."
    return f"No {what} for {who} yet. {how_to_play(group, game)}"


def heading(group: Group, results: Results, row: int, columns: int) -> str:
    """What a column calls a result's puzzle: `Mon`, `4 Jan` or, where there is room, `Guardian`."""
    if results.game.has_series and (columns <= 4 or not results.day[row]):
        return drawable(group.series[results.series[row]] or "Puzzle")
    day = date.fromordinal(results.day[row])
    if abs((group.today - day).days) < 7:
        return "Today" if day == group.today else f"{day:%a}"
    return f"{day.day} {day:%b}" if (group.today - day).days < 300 else f"{day:%b} ’{day:%y}"


def rival_menu(
    group: Group, rivals: Sequence[int], current: int | None, asking: Callable[[Player], Question]
) -> tuple[Menu, ...]:
    shown = [*rivals, *([] if current is None else [current])]
    labels = {str(rival): names.spoken(group.players[rival]) for rival in shown}
    return menu("Compare with…", labels, str(current), lambda rival: asking(group.players[int(rival)]))
