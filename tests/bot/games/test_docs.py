from pathlib import Path

from bot.games.registry import GAMES


def row(game):
    calendar, scale = game.calendar, game.scale
    puzzles = f"#{calendar.first_number} on {calendar.first_day}" if calendar.numbered else "by date"
    place = (calendar.zone or "").rpartition("/")[2].replace("_", " ")
    turn = (
        f"{calendar.turn_hour % 24:02}:00 {place}{', the day before' * (calendar.turn_hour < 0)}" if place else "local"
    )
    span = f"{scale.lowest:g} to {scale.highest:,g} " * (scale.highest < 1e6)
    score = "time" if scale.kind == "time" else f"{span}{game.unit[1]}{', or X' * scale.can_fail}"
    cells = game.name, f"`{game.key}`", puzzles, turn + " ?" * (not calendar.certain), score
    return f"| {' | '.join(cells)} | {'high' if scale.higher_is_better else 'low'} | {'yes' if game.grid else 'no'} |"


def test_the_page_of_games_follows_the_registry():
    page = (Path(__file__).parents[3] / "docs/games.md").read_text(encoding="utf-8")
    table = page.split("| --- | --- | --- | --- | --- | --- | --- |\n")[1].split("\n\n")[0]
    assert table.splitlines() == [row(game) for game in GAMES.values()]
