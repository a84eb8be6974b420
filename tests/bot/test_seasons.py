import random

import pytest

from bot import transfers
from bot.games.wordle import grids
from tests.groups import NOW, simulated_group
from tests.seasons import deliver_mixed, paste_all


@pytest.mark.parametrize(("deliver", "fields"), [(paste_all, 5), (deliver_mixed, 3)])
async def test_a_year_of_games_comes_back_exactly(database, deliver, fields):
    group = simulated_group(4, 365, turnout=0.7, with_grids=True)
    columns = (group.games.player, group.games.puzzle, group.games.score, group.games.grid, group.games.hard)
    games = [
        (f"P{player}", puzzle, score, grids.unpack(grid), bool(hard))
        for player, puzzle, score, grid, hard in zip(*(column.tolist() for column in columns), strict=True)
    ]
    server, names = await deliver(database, games, random.Random(0))
    sheet = await transfers.export(database, server, None, NOW.replace(year=2027))
    exported = [(names[who.key], claim.puzzle, claim.score, claim.grid, claim.hard) for who, claim in sheet.wordles]
    assert sorted(game[:fields] for game in exported) == sorted(game[:fields] for game in games)
    assert not any(claim.archive for _, claim in sheet.wordles)
