"""Whether grids tell two players apart sooner than scores do, in the skill model itself.

python -m benchmarks.grids_for_skill DATA

Each way gives every grid a sign. Simulated players put it on the scale of guesses, so nothing is fitted to real groups.
"""

import itertools
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from analytics import words
from analytics.players.interface import Skill
from analytics.words.luck import Play, judge_all, signs
from benchmarks.players import fit_wordle
from benchmarks.sign_fitting import terms_of
from tests.wordlers import Wordler, anyone, draw_answers

CAST, DAYS, GROUP = 60, 1200, 6


def table_of(plays: list[Play]) -> pd.DataFrame:
    games = pd.DataFrame({name: [getattr(one, name) for one in plays] for name in ("player", "puzzle", "score")})
    forecast = words.expected_scores([play.answer for play in plays])
    return games.assign(forecast=forecast, signs=signs.WEIGHTS @ terms_of(plays))


def simulated(rng: np.random.Generator, someone: Callable[[np.random.Generator], Wordler], days: int) -> list[Play]:
    answers = draw_answers(rng, days)
    return [replace(play, guesses=None) for at in range(CAST) for play in someone(rng).plays(rng, answers, at)]


def stranger(rng: np.random.Generator) -> Wordler:
    """Unlike those whom the signs were fitted to: other openers, up to three of them, and wider habits."""
    openers = [(), ("fuzzy",), ("ocean",), ("world",), ("great", "sound"), ("light", "brand", "mouse")]
    habits = rng.uniform(0, 0.4), openers[rng.integers(6)], rng.choice([0, 0.7]), rng.uniform(0, 0.3)
    return Wordler(int(rng.choice([1, 3, 20])), *habits)


def fitted(games: pd.DataFrame, way: str, players: int) -> Skill:
    day, forecasts = games["puzzle"] - games["puzzle"].min(), np.full(np.ptp(games["puzzle"]) + 1, np.nan)
    forecasts[day] = games["forecast"]
    given = None if way == "scores" else games[way].where(day > day.max() - signs.DAYS).to_numpy()
    return fit_wordle(games["player"].to_numpy(), day.to_numpy(), games["score"].to_numpy(), players, forecasts, given)


def later_gap_errors(games: pd.DataFrame, way: str, days: int) -> Iterator[float]:
    """Over every window of played days, and every pair with 3 games each in it and 30 shared days after it."""
    table = games.pivot(index="puzzle", columns="player", values="score")
    scores = table.to_numpy()
    for last in range(days, len(table) - 30):
        skill = fitted(games[games["puzzle"].isin(table.index[last - days : last])], way, table.shape[1])
        for one, other in itertools.combinations(np.flatnonzero(skill.games >= 3), 2):
            if np.isfinite(later := scores[last:, one] - scores[last:, other]).sum() >= 30:
                yield skill.estimate[one] - skill.estimate[other] - np.nanmean(later)


def with_luck(plays: list[Play]) -> pd.DataFrame:
    luck = [(one.rows[0].luck, one.luck) for one in judge_all(plays)]
    return table_of(plays).join(pd.DataFrame(luck, columns=["first row's luck", "all luck"]))


def real_groups(data: Path, rng: np.random.Generator) -> pd.DataFrame:
    """Luck becomes a sign once the part that the score foretells is taken out, and the rest is scaled."""
    answers, scaling = (
        pd.read_csv(data / "answers.csv", index_col="puzzle")["word"],
        with_luck(simulated(rng, anyone, 150)),
    )
    usual = scaling.groupby("score")[["first row's luck", "all luck"]].mean()
    beyond = (scaling[usual.columns] - usual.loc[scaling["score"]].to_numpy()).groupby(scaling["player"]).mean()
    slopes = np.polyfit(scaling.groupby("player")["score"].mean(), beyond, 1)[0]
    cells = {}
    for name in "cdg":
        games = pd.read_csv(data / "groups" / f"{name}.csv")
        games["player"], gridded = pd.factorize(games["player"])[0], games["grid"].notna()
        plays = [
            Play(one.grid, answers[one.puzzle], None, None, one.player, one.puzzle)
            for one in games[gridded].itertuples()
        ]
        judged = with_luck(plays).set_index(games.index[gridded])
        judged[usual.columns] = (judged[usual.columns] - usual.loc[judged["score"]].to_numpy()) / slopes
        games = games.join(judged[["signs", *usual.columns]])
        games["forecast"] = words.expected_scores(answers[games["puzzle"]].tolist())
        for way, days in itertools.product(["scores", "signs", *usual.columns], (7, 15, 30)):
            cells[way, name, days] = np.sqrt(np.mean(np.square(list(later_gap_errors(games, way, days)))))
    return pd.Series(cells).unstack([1, 2], sort=False)


def seasons(rng: np.random.Generator, cast: pd.DataFrame, lengths: tuple[int, ...], count: int) -> pd.DataFrame:
    """Groups drawn from the cast, with a fifth of days missed. In a mixed one, the odd players have no grids."""
    truth, found = cast.groupby("player")["score"].mean().to_numpy(), defaultdict(list)
    for days, _ in itertools.product(lengths, range(count)):
        chosen, first = rng.choice(CAST, GROUP, replace=False), rng.integers(DAYS - days)
        games = cast.iloc[(DAYS * chosen + np.arange(first, first + days)[:, None]).ravel()]
        games = games.assign(player=np.tile(np.arange(GROUP), days))[rng.random(len(games)) < 0.8]
        games["mixed"] = games["signs"].where(games["player"] % 2 == 0)
        for way in "scores", "signs", "mixed":
            skill = fitted(games, way, GROUP)
            for one in range(0, GROUP, 2):
                gap, real = skill.gap(one, one + 1), truth[chosen[one]] - truth[chosen[one + 1]]
                found[way, days].append((gap.estimate - real, gap.low < real < gap.high))
    figures = {key: np.array(rows, float).T for key, rows in found.items()}
    summary = {key: (np.sqrt(np.mean(miss**2)), miss.mean(), inside.mean()) for key, (miss, inside) in figures.items()}
    table = pd.DataFrame(summary, index=["RMSE", "bias", "covers"]).T.sort_index()
    errors = table["RMSE"]["scores"][::-1]
    matched = np.exp(np.interp(np.log(table["RMSE"]), np.log(errors), np.log(errors.index), np.nan, np.nan))
    return table.assign(**{"days of scores to match": matched})


def known_skills(someone: Callable[[np.random.Generator], Wordler]) -> pd.DataFrame:
    rng = np.random.default_rng(11)
    return seasons(rng, table_of(simulated(rng, someone, DAYS)), (7, 15, 30, 60, 200), 300)


def main(data: Path) -> None:
    errors = real_groups(data, np.random.default_rng(1))
    print("RMSE against a pair's later gap", errors.round(3).to_string(), sep="\n", flush=True)
    for someone in anyone, stranger:
        print(f"\nSimulated gaps: {someone.__name__}", known_skills(someone).round(3).to_string(), sep="\n", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
