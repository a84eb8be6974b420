import random

import pytest

from bot.games.registry import WORDLE
from bot.results.group import Group
from bot.store.snapshot import open_snapshot
from bot.transfers.exporting import exported
from tests.groups import NOW, simulated_group
from tests.seasons import deliver_mixed, paste_all


def games_of(group, name_of):
    return [
        (name_of(who), WORDLE.calendar.number_on(claim.day), int(claim.score or 7), claim.grid, claim.hard)
        for who, claim in exported(group)
        if not claim.archive
    ]


@pytest.mark.parametrize(("deliver", "fields"), [(paste_all, 5), (deliver_mixed, 3)])
async def test_a_year_of_games_comes_back_exactly(database, deliver, fields):
    games = games_of(simulated_group(4, 365, turnout=0.7, with_grids=True), lambda who: f"P{who.key}")
    server, names = await deliver(database, games, random.Random(0))
    with open_snapshot(database, server) as snapshot:
        returned = games_of(Group(snapshot, NOW.replace(year=2027)), lambda who: names[who.key])
    assert len(games) > 900
    assert sorted(game[:fields] for game in returned) == sorted(game[:fields] for game in games)
