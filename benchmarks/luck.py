import csv

from analytics.words.luck import Play
from analytics.words.luck.colouring import grid_of


def real_plays(data):
    plays = []
    for name in "one_player", "three_players":
        with (data / "guesses" / f"{name}.csv").open() as file:
            for row in csv.DictReader(file):
                words = tuple(row["guesses"].split())
                hard = row["hard"] == "1" if row.get("hard") else None
                plays.append(Play(grid_of(words, row["word"]), row["word"], words, hard, name, int(row["puzzle"])))
    return plays
