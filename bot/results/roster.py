"""A server's players: who each stored id belongs to, and the names by which they are told apart."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

import numpy as np

from bot.core.players import Player, fold


class Roster:
    def __init__(self, rows: list[tuple[int, str, str, str, int | None]]) -> None:
        own = [row for row in rows if row[4] is None]
        index = {row[0]: place for place, row in enumerate(own)}
        self.stored = tuple(Player(key, name, username) for _, key, name, username, _ in own)
        """In order of key, under their names as stored."""
        self.owner = np.zeros(max((row[0] for row in rows), default=0) + 1, dtype=np.int64)
        """For each stored id, the index of the player whom its results belong to."""
        self._ids = np.array([row[0] for row in rows], dtype=np.int64)
        self.owner[self._ids] = [index[row[0] if row[4] is None else row[4]] for row in rows]

    def ids(self, player: int | None) -> list[int] | None:
        """The stored ids of one player; None for everyone."""
        return None if player is None else self._ids[self.owner[self._ids] == player].tolist()

    def find(self, player: Player) -> int | None:
        if player.key.startswith("#"):
            return next((index for index, one in enumerate(self.stored) if one.token == player.key), None)
        return self._indexes.get(player.key)

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {player.key: index for index, player in enumerate(self.stored)}

    @cached_property
    def shown(self) -> tuple[Player, ...]:
        """Namesakes are told apart by username or, without one, by number."""
        players = [one if one.name else replace(one, name=f"Member {one.key[-4:]}") for one in self.stored]
        folded = [fold(player.name) for player in players]
        namesakes, numbered = Counter(folded), Counter[str]()
        taken = {name for name, number in namesakes.items() if number == 1}
        for index, (player, plain) in enumerate(zip(players, folded, strict=True)):
            if namesakes[plain] > 1:
                name = f"{player.name} ({player.username})" if player.username else player.name
                while fold(name) in taken:
                    numbered[plain] += 1
                    name = f"{player.name} ({numbered[plain] + 1})"
                taken.add(fold(name))
                players[index] = Player(player.key, name, player.username)
        return tuple(players)
