import csv
import random
from datetime import UTC, date, datetime

from bot.games.registry import GAMES
from bot.results.group import Group
from bot.store.snapshot import open_snapshot
from bot.transfers.exporting import csv_lines
from tests.pasting import paste_results

DAY = date(2026, 9, 9)


async def test_every_game_pasted_to_the_bot_exports_as_it_was_played(tmp_path):
    results = [
        (name, game.key, DAY, score)
        for game in GAMES.values()
        for name, score in (("Ada", game.scale.lowest + 2), ("Ben", None if game.scale.can_fail else 10))
    ]
    server, names = await paste_results(tmp_path / "bot.db", results, random.Random(0))
    with open_snapshot(tmp_path / "bot.db", server) as snapshot:
        rows = list(csv.DictReader("".join(csv_lines(Group(snapshot, datetime(2026, 9, 12, tzinfo=UTC)))).splitlines()))
    exported = [(names[r["player"]], r["game"], r["date"], r["score"] or r["result"] or r["unsolved"]) for r in rows]
    played = [(name, game, str(day), "X" if score is None else str(score)) for name, game, day, score in results]
    assert sorted(exported) == sorted(played)
