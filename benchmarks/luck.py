"""Skill and luck against real games whose words are known. Only odd puzzles are judged: the even ones were fitted to.

python -m benchmarks.luck DATA
"""

import csv
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from analytics.words.luck import History, Play, judge, judge_all, play_of, rough_luck
from analytics.words.luck.blind import blind_luck
from tests.wordlers import STRONG, WEAK, draw_answers


def real_rows(data: Path) -> Iterator[dict[str, str]]:
    for name in "one_player", "three_players":
        with (data / "guesses" / f"{name}.csv").open() as file:
            yield from (row | {"file": name} for row in csv.DictReader(file))


def play_in(row: dict[str, str]) -> Play:
    hard = row["hard"] == "1" if row.get("hard") else None
    return play_of(None, row["word"], row["guesses"], hard, row["file"], int(row["puzzle"]))


def real_plays(data: Path) -> list[Play]:
    return [play_in(row) for row in real_rows(data)]


def rms(errors: np.ndarray) -> float:
    return np.sqrt(np.mean(np.square(errors)))


def from_colours(plays: list[Play]) -> None:
    bare, began = [replace(play, guesses=None) for play in plays], time.process_time()
    judged = judge_all(bare)
    print(f"From colours: {1000 * (time.process_time() - began) / len(plays):.1f} ms a game")
    began, months = time.process_time(), [bare[at : at + 30] for at in range(0, len(bare) - 29, 30)]
    rough = np.array([rough_luck(month, History(month)).mean() for month in months])
    full = np.reshape([one.luck for one in judged[: 30 * len(months)]], (-1, 30)).mean(axis=1)
    print(f"30 games: {1000 * (time.process_time() - began) / len(months):.0f} ms, off by {rms(rough - full):.3f}")
    odd = [at for at, play in enumerate(plays) if play.puzzle % 2]
    plays, bare, judged = ([games[at] for at in odd] for games in (plays, bare, judged))
    exact, scores = np.array([judge(play).luck for play in plays]), np.array([play.score for play in plays])
    luck, low, high, sure = np.array([(one.luck, one.low, one.high, one.opener_chance) for one in judged]).T
    right = np.array([one.opener == play.guesses[0] for one, play in zip(judged, plays, strict=True)])
    for name in "one_player", "three_players", None:
        part = np.array([name in (None, play.player) for play in plays])
        stated = part & (sure > 0.9)
        print(
            f"{name or 'all'}: {part.sum()} games, RMSE {rms((luck - exact)[part]):.3f},",
            f"range covers {np.mean(((low <= exact) & (exact <= high))[part]):.1%},",
            f"spread {(scores + exact)[part].std() / scores[part].std():.3f}, mean luck {exact[part].mean():+.3f},",
            f"opener stated in {stated.sum() / part.sum():.0%} and right in {right[stated].mean():.1%}",
        )
    by_score = np.array([exact[scores == score].mean() for score in scores])
    print(f"RMSE from the score alone {rms(by_score - exact):.3f}")
    live = np.array([judge(play).luck for play in bare])
    public = blind_luck(bare)
    print(f"RMSE while live {rms(live - exact):.3f}, and in public {rms(public - exact):.3f}")
    said = np.array([replace(one, luck=value).rarity for one, value in zip(judged, exact, strict=True)])
    print("Stated as 1 in 5, 12, 50, and seen:", *(f"{2 / np.mean(said < 1 / n):.0f}" for n in (5, 12, 50)))


def zero_mean(rng: np.random.Generator, games: int = 5000) -> None:
    for name, player in ("strong", STRONG), ("weak", WEAK):
        plays = player.plays(rng, draw_answers(rng, games))
        luck = np.concatenate([rough_luck(plays[at : at + 100]) for at in range(0, games, 100)])
        score = np.mean([play.score for play in plays])
        print(f"A {name} player averages {score:.2f}, with luck {luck.mean():+.3f} ± {luck.std() / games**0.5:.3f}")


def wordlebot(data: Path) -> None:
    rows = [row for row in real_rows(data) if row.get("wordlebot_luck")]
    judged = [judge(play_in(row)) for row in rows]
    for part in "luck", "skill":
        theirs = [float(row[f"wordlebot_{part}"]) for row in rows]
        ours, score = np.corrcoef([theirs, [getattr(one, part) for one in judged], [-one.score for one in judged]])[
            0, 1:
        ]
        print(f"Correlation with WordleBot's {part} in {len(rows)} games: {ours:.2f}, and for the score {score:.2f}")


def main(data: Path) -> None:
    plays, rng = real_plays(data), np.random.default_rng(0)
    from_colours(plays)
    wordlebot(data)
    zero_mean(rng)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
