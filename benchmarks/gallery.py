"""Redraws docs/gallery.md and its pictures from simulated data: python -m benchmarks.gallery"""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.terminal import daily_table
from bot.cli.pages.demo import demo
from bot.cli.study.report import study

DOCS = Path(__file__).parents[1] / "docs"
OPENING = """# Gallery

Every picture as the bot draws it, on simulated players and randomly drawn words. `guesswork demo` shows them with their
messages, and `python -m benchmarks.gallery` redraws this page.
"""


def table(posts):
    cells = []
    for heading, reply in posts:
        if reply.picture:
            name = re.sub(r"[^a-z]+", "-", re.sub(r"(?:player|other):\S+|'", "", heading).lower()).strip("-")
            (DOCS / "pictures" / f"{name}.png").write_bytes(reply.picture)
            label = f"`{heading}`" if heading.startswith("/") else heading
            cells.append(f"{label}<br>![{heading}](pictures/{name}.png)")
    rows = (" | ".join([*cells[start : start + 2], ""][:2]) for start in range(0, len(cells), 2))
    return "| | |\n| --- | --- |\n" + "".join(f"| {row} |\n" for row in rows)


def main():
    shutil.rmtree(DOCS / "pictures", ignore_errors=True)
    (DOCS / "pictures").mkdir()
    with TemporaryDirectory() as folder:
        sections = study(daily_table(Path(folder, "daily.csv"), 359).read_bytes()).sections
    chapters = demo().chapters | {"`guesswork study`": sections}
    page = OPENING + "".join(f"\n## {heading}\n\n{table(posts)}" for heading, posts in chapters.items())
    (DOCS / "gallery.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
