"""Files for the commands to read."""

import csv

from bot.transfers.exporting import csv_lines


def write_sheet(path, names):
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [
            (name, puzzle, (puzzle + place) % 4 + 2 + place % 2)
            for place, name in enumerate(names)
            for puzzle in range(200, 240)
        ]
        csv.writer(file).writerows([("player", "puzzle", "score"), *rows])
    return path


def write_export(path, group):
    path.write_text("".join(csv_lines(group)), encoding="utf-8", newline="")
    return path
