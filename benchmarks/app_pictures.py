"""The picture reader on real pictures from NYT's app: python -m benchmarks.app_pictures DATA [--fit]

`--fit` first writes the digit shapes that ship. Headers are always judged with shapes fitted to the other pictures.
"""

import io
import itertools
import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.timing import milliseconds
from bot.reading.app_pictures.decoding import read_picture
from bot.reading.app_pictures.header import HEIGHT, SHAPES, WIDTH, last_word, read_number

FIRST_DIGIT, BACKGROUND = 274, 0x15
CHANGES = {
    "as drawn": lambda ink: ink,
    "moved by half a pixel": lambda ink: (ink + np.roll(ink, 1, axis=1)) / 2,
    "moved by half a pixel both ways": lambda ink: sum(np.roll(ink, by, (0, 1)) for by in np.ndindex(2, 2)) / 4,
    "bolder": lambda ink: 234 * (ink / 234) ** 0.6,
    "with noise": lambda ink: ink + np.random.default_rng(0).normal(0, 12, ink.shape),
}


def glyphs(sample):
    """Each digit of a header, as ink from 0 to 234."""
    top = last_word(sample["red"])[0]
    for place, digit in enumerate(str(sample["puzzle"])):
        left = FIRST_DIGIT + place * WIDTH
        yield int(digit), sample["red"][top : top + HEIGHT, left : left + WIDTH] - float(BACKGROUND)


def fit(samples):
    """The median shape of each digit, in ten levels of ink."""
    seen = [glyph for sample in samples for glyph in glyphs(sample)]
    return np.rint([np.median([ink for digit, ink in seen if digit == own], axis=0) / 26 for own in range(10)])


def around(number):
    return range(number - 2, number + 2)


def reset_headers(samples):
    """Every number from 2000 to 2999, set in one picture's own digits where it has them, with the spacing disturbed."""
    rng = np.random.default_rng(0)
    for number in range(2000, 3000):
        held_out = rng.choice([one for one in samples if str(number)[-1] in str(one["puzzle"])])
        others = [one for one in samples if one is not held_out]
        shapes = dict(itertools.chain(*map(glyphs, [*others, held_out])))
        top = last_word(held_out["red"])[0]
        ink = np.pad(held_out["red"][top : top + HEIGHT, :FIRST_DIGIT] - float(BACKGROUND), ((5, 5), (0, 60)))
        left = FIRST_DIGIT
        for digit in str(number):
            ink[5:-5, left : left + WIDTH] += shapes[int(digit)]
            left += WIDTH - (rng.random() < 0.1)
        yield number, ink, held_out["shapes"]


def main(folder, refit):
    samples = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    for sample in samples:
        sample["data"] = (folder / sample["file"]).read_bytes()
        sample["red"] = np.asarray(Image.open(io.BytesIO(sample["data"])))[:, :, 0]
    if refit:
        rows = [" ".join("".join(map(str, cell)) for cell in row) for row in fit(samples).astype(int).swapaxes(0, 1)]
        SHAPES.write_text("\n".join(rows).replace("0", ".") + "\n")
    print("| picture | grids | number, by the other pictures' digits | CPU ms |\n| --- | --- | --- | --- |")
    for sample in samples:
        sample["shapes"] = fit([one for one in samples if one is not sample])
        likely = around(sample["puzzle"])
        grids = list(read_picture(sample["data"], likely).grids) == sample["grids"]
        number = read_number(sample["red"], likely, sample["shapes"]) == sample["puzzle"]
        time = milliseconds(lambda data=sample["data"], likely=likely: read_picture(data, likely))
        print(f"| {sample['file']} | {'exact' if grids else 'WRONG'} | {'exact' if number else 'WRONG'} | {time:.1f} |")
    print("\n| headers 2000 to 2999 | right | left alone | misread |\n| --- | --- | --- | --- |")
    headers = list(reset_headers(samples))
    for name, change in CHANGES.items():
        read = Counter()
        for number, ink, shapes in headers:
            found = read_number((change(ink) + BACKGROUND).clip(0, 255).astype(np.uint8), around(number), shapes)
            read[None if found is None else found == number] += 1
        print(f"| {name} | {read[True]} | {read[None]} | {read[False]} |")


if __name__ == "__main__":
    main(Path(sys.argv[1], "app_pictures"), "--fit" in sys.argv)
