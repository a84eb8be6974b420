"""The menus that several replies offer. Each choice is the same question with one thing changed."""

from collections.abc import Callable, Mapping

from bot.core.seasons import NamedPeriod
from bot.figures.periods import periods_offered
from bot.figures.tallies import widest_scope
from bot.replies.questions import Question
from bot.replies.reply import Choice, Menu
from bot.results.group import Group


def menu(
    placeholder: str, labels: Mapping[str, str], current: str | None, asking: Callable[[str], Question]
) -> tuple[Menu, ...]:
    """A menu of `labels`, by key, or none where there is nothing to choose."""
    keys = list(labels)[:25]
    if current and current in labels and current not in keys:
        keys[-1] = current
    choices = tuple(Choice(labels[key], asking(key), key == current) for key in keys)
    return (Menu(placeholder, choices),) if any(not choice.current for choice in choices) else ()


def game_menu(group: Group, current: str, asking: Callable[[str], Question], together: str = "") -> tuple[Menu, ...]:
    """The server's games. `together` is the key that stands for all of them, where a question takes one."""
    labels = {together: "All games"} if together and widest_scope(group) is None and group.games else {}
    return menu("Game", labels | {game.key: game.name for game in group.games}, current, asking)


def period_menu(group: Group, current: NamedPeriod, asking: Callable[[str], Question]) -> tuple[Menu, ...]:
    return menu("Period", {one.key: one.name for one in [*periods_offered(group), current]}, current.key, asking)
