"""`/form` in any game: a player's run against expectation, their next score and their most surprising Wordles."""

from dataclasses import replace
from math import isnan
from typing import Any

from analytics.charts import form as chart
from analytics.players.form import FEWEST_GAMES, FEWEST_GRIDS, FEWEST_JUDGED, SOLVED, PlayerForm, colours
from bot.core.wording import chance, chances, count, terse
from bot.figures.cards import LATEST, usual_game
from bot.figures.form import Surprises, SurprisingGame, player_form, surprises_of
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.replies import names
from bot.replies.dispatch import answers
from bot.replies.menus import game_menu
from bot.replies.players import no_results, played, result
from bot.replies.questions.players import Form, Stats
from bot.replies.reply import Choice, Reply
from bot.results.group import Group

_VERDICTS = {
    "too few": f"It takes {FEWEST_GAMES} games to look for streaks.",
    "no pattern": "Good and bad days come as if by chance.",
    "hot and cold": "Form really runs hot and cold.",
    "other pattern": "There is a pattern, but not streaks.",
}
_PATTERNS = ("hot and cold", "other pattern")


@answers
def form(question: Form, group: Group) -> Reply:
    index = group.find(question.player)
    game = usual_game(group, index, question.game)
    games = game_menu(group, game.key, lambda key: replace(question, game=key))
    if index is None:
        return Reply(no_results(group, game, [question.player]))
    player = group.players[index]
    if (found := player_form(group, game, index)) is None:
        return Reply(no_results(group, game, [player]), controls=games)

    coming, surprises = found.next_game, surprises_of(group, index) if game is WORDLE else None
    shares = chances(coming.chances.tolist()) if game.scale.kind == "steps" else []
    good, poor = map(game.mark, coming.usual_range)
    usual = [(game.figure(found.level), "estimated level")] * (len(found.scores) > LATEST)
    if shares and isnan(coming.scores[coming.likeliest]):
        outlook = f"Next game: the chance of solving it is {chance(1 - coming.chances[coming.likeliest])}."
    elif shares:
        outlook = (
            f"Next game: most likely {result(game, coming.scores[coming.likeliest])} ({shares[coming.likeliest]})."
        )
    else:
        ends = [good, poor][:: -1 if game.scale.higher_is_better else 1]
        outlook = f"Next game: probably {' to '.join(dict.fromkeys(ends))}."
    verdict, against = _VERDICTS[found.run.verdict], _against(game, found)
    lines = [
        f"**{_lately(game, names.written(player), found)}**{against and f', against {against}'}.",
        f"{verdict} {outlook}",
    ]
    if surprises and surprises.games:
        lines.append(f"Most surprising: {_surprise(group, surprises.games[0])}.")
    title, pattern = _lately(game, names.titled(player), found, named=not against), found.run.verdict in _PATTERNS
    subtitle = f"{game.name}, against {against}. {verdict * pattern}".strip() if against else verdict
    tiles = [(good, "a good day"), *usual, (poor, "a hard day")]
    scores = ", ".join(map(game.mark, found.scores.tolist()))
    rarest = surprises.games if surprises else []
    figures: dict[str, Any] = {"name": player.name, "game": game.key, "verdict": found.run.verdict}
    figures |= {"streakiness": found.run.streakiness, "forecast": coming.chances.tolist() if shares else None}
    figures["surprises"] = [{"puzzle": one.puzzle, "row": one.row + 1, "chance": one.chance} for one in rarest]
    return Reply(
        "\n".join(lines),
        chart.draw(title, subtitle, found, game.mark, [terse(text) for text in shares], tiles),
        f"The latest games against expectation: {scores}. {_lately(game, names.spoken(player), found)}. {lines[1]}",
        figures,
        details="\n".join([_method(found), *(_surprises(group, surprises) if surprises else [])]),
        controls=(Choice("Card", Stats(player, game.key)), *games),
    )


def _lately(game: Game, name: str, found: PlayerForm, named: bool = True) -> str:
    games = len(found.scores)
    if games == 1:
        return f"{name}'s last {'crossword' if game.has_series else game.name}: {result(game, found.scores[0])}"
    usual = "usually took" if game.scale.kind == "time" else "averaged"
    return f"{name}'s last {played(game, games) if named else games} {usual} {game.describe(found.average)}"


def _against(game: Game, found: PlayerForm) -> str:
    judged = len(found.scores) >= FEWEST_JUDGED
    return f"an estimated {game.figure(found.expected_average)} for those puzzles" if judged else ""


def _method(found: PlayerForm) -> str:
    text = "Each game's expectation allows for the player's level at the time, and for how the others did that day. "
    text += "The next game is taken to be an average puzzle."
    if found.run.verdict == "too few":
        return text
    return (
        f"{text}\nGames resemble the ten before them by {found.run.streakiness:.1f} standard errors, and 3 would mean "
        "streaks. Context-tree weighting looks for other patterns, and tilts the next game's chances if there is one."
    )


def _surprises(group: Group, found: Surprises) -> list[str]:
    if not found.own_grids:
        return ["Paste shares with their grids to see the most surprising games."]
    if found.grids < FEWEST_GRIDS:
        return [f"Surprising games take {FEWEST_GRIDS} grids in this server; it has {found.grids}."]
    if not found.games:
        return ["No grid is a real surprise."]
    lines = [f"- {_surprise(group, one)}: {_twist(one.rows, one.row)}." for one in found.games]
    return [f"**Most surprising of {count(found.own_grids, 'grid')}**", *lines]


def _surprise(group: Group, game: SurprisingGame) -> str:
    word = group.word(game.puzzle)
    odds = int(float(f"{1 / game.chance:.2g}"))
    return f"Wordle {game.puzzle:,}{f' ({word})' if word and word.shown else ''}, a 1-in-{odds:,} game"


def _twist(rows: list[int], row: int) -> str:
    after = "the answer" if rows[row] == SOLVED else _squares(rows[row])
    return f"from {_squares(rows[row - 1])} to {after} at guess {row + 1}" if row else f"{after} at the first guess"


def _squares(row: int) -> str:
    found = [count(number, colour) for number, colour in zip(colours(row), ("green", "yellow"), strict=True) if number]
    return " and ".join(found) or "all grey"
