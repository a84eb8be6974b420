"""Who wins each shared puzzle of the next 20 days, in real groups: the skill model against Elo and the plain record.

python -m benchmarks.forecasts DATA
"""

import itertools
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from analytics import words
from analytics.players.interface import World
from analytics.players.skill import fit_skill
from bot.games.description import Game
from bot.games.registry import GAMES, WORDLE

AHEAD, SHORT = 20, 10
ELO_STEPS = (8, 16, 32, 64)
TUNED_ON = {"a wordle", "c wordle", "mixed flagle", "mixed framed", "mixed globle", "mixed waffle", "early nyt-mini"}
"""The priors were chosen on these. The rest are held out."""
_MINI_SPLIT = pd.Timestamp("2022-01-01").toordinal()


@dataclass(frozen=True)
class History:
    name: str
    game: Game
    days: np.ndarray
    """Those on which anyone played."""
    played: np.ndarray
    scores: np.ndarray
    """Days by players."""
    judged: np.ndarray
    """The indexes of the days from which forecasts start."""


def histories(data: Path) -> Iterator[History]:
    tables = {}
    for file in sorted((data / "groups").glob("*.csv")):
        games = pd.read_csv(file)
        tables[file.stem, WORDLE] = games.assign(
            day=games["puzzle"] + 1, score=games["score"].where(games["score"] < 7)
        )
    for file in sorted((data / "games").glob("*.csv")):
        for key, games in pd.read_csv(file, parse_dates=["date"]).groupby("game"):
            dates, scores = games["date"].map(pd.Timestamp.toordinal), pd.to_numeric(games["score"], errors="coerce")
            tables[file.stem, GAMES[str(key)]] = games.assign(day=dates, score=scores)
    for (group, game), games in tables.items():
        table = games.assign(played=1).pivot(index="day", columns="player", values=["played", "score"])
        days = table.index.to_numpy()
        columns = days, table["played"].notna().to_numpy(), table["score"].to_numpy()
        starts = np.arange(SHORT, len(days) - 1, SHORT)
        early = days[starts] < _MINI_SPLIT
        for name, judged in (
            {"early": starts[early], "late": starts[~early]}.items() if group == "mini" else [(group, starts)]
        ):
            yield History(f"{name} {game.key}", game, *columns, judged)


def elo(outcomes: np.ndarray, step: float) -> np.ndarray:
    """Each player's expected points against each other, after days of `outcomes` (1, a half, 0, or NaN)."""
    ratings = np.zeros(outcomes.shape[1])
    for day in outcomes:
        ratings += step * np.nansum(day - 1 / (1 + 10 ** ((ratings - ratings[:, None]) / 400)), axis=1)
    return 1 / (1 + 10 ** ((ratings - ratings[:, None]) / 400))


def forecasts(history: History) -> Iterator[dict[str, object]]:
    """A row for each pair with a result each in the window, and each puzzle that they then shared."""
    scale, nothing = history.game.scale, np.zeros(0)
    world = World(words.average_day(), nothing, nothing, nothing > 0) if history.game is WORDLE else None
    badness = np.where(history.played, np.minimum(scale.badness(history.scores), 1e9), np.nan)
    outcomes = (1 + np.sign(badness[:, None, :] - badness[:, :, None])) / 2
    for start, window in itertools.product(history.judged, ("10 days", "all earlier")):
        past = slice(start - SHORT if window == "10 days" else 0, start)
        day, player = np.nonzero(history.played[past])
        days, scores = history.days[past][day], history.scores[past][day, player]
        skill = fit_skill(scale, player, days, days, scores, badness.shape[1], world=world)
        record = (np.nansum(outcomes[past], axis=0) + 1) / (np.sum(outcomes[past] >= 0, axis=0) + 2)
        rivals = {"record": record} | {f"Elo {step}": elo(outcomes[past], step) for step in ELO_STEPS}
        for one, other in itertools.combinations(np.flatnonzero(skill.games).tolist(), 2):
            later = outcomes[start : start + AHEAD, one, other]
            if (later >= 0).any():
                chances = skill.next_puzzle(one, other)
                said = {"model": chances.win + chances.draw / 2} | {
                    key: value[one, other] for key, value in rivals.items()
                }
                for outcome in later[later >= 0]:
                    labels = {"group": history.name, "kind": scale.kind, "window": window, "outcome": outcome}
                    yield labels | said | vars(chances)


def brier(rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """A draw is half a win. Elo gets whichever step suits each line of the table best."""
    methods = ["model", "record", *(f"Elo {step}" for step in ELO_STEPS)]
    errors = rows[methods].sub(rows["outcome"], axis=0) ** 2
    lines = errors.groupby([rows[column] for column in by])
    means = lines.mean()
    return means[methods[:2]].assign(Elo=means[methods[2:]].min(axis=1), puzzles=lines.size())


def calibration(rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """In points: the favourite's stated and real wins; the same for draws; and the mean miss by tenths."""

    def figures(part: pd.DataFrame) -> pd.Series:
        first = part["win"] >= part["loss"]
        stated = pd.concat([part["win"], part["loss"]], ignore_index=True)
        missed = pd.concat([part["outcome"] == 1, part["outcome"] == 0], ignore_index=True) - stated
        return 100 * pd.Series(
            {
                "favourite stated": part["win"].where(first, part["loss"]).mean(),
                "won": (part["outcome"] == first).mean(),
                "draw stated": part["draw"].mean(),
                "drawn": (part["outcome"] == 0.5).mean(),
                "miss": missed.groupby(stated // 0.1).sum().abs().sum() / len(stated),
            }
        )

    return pd.DataFrame(rows.groupby(by).apply(figures))


def main() -> None:
    rows = pd.DataFrame(row for history in histories(Path(sys.argv[1])) for row in forecasts(history))
    rows["set"] = np.where(rows["group"].isin(TUNED_ON), "tuned on", "held out")
    for by in (["set", "kind", "window"], ["group", "window"]):
        print(brier(rows, by).round(4).join(calibration(rows, by).round(1)).to_string(), end="\n\n")


if __name__ == "__main__":
    main()
