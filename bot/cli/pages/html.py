"""One self-contained page of replies."""

import re
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from bot.replies.reply import Reply

Post = tuple[str, Reply]
"""What was asked, or a section's heading, and the reply."""

_DISCORD = (
    (re.compile(r"\|\|((?:\\.|[^\\|\n])+)\|\|"), '<span class="spoiler" tabindex="0">', "</span>"),
    (re.compile(r"^-# (.+)", re.MULTILINE), "<small>", "</small>"),
)


def _discord_markup(state: StateInline, silent: bool) -> bool:
    """Discord's spoilers and small print."""
    for pattern, opening, closing in _DISCORD:
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push("html_inline", "", 0).content = opening + state.md.renderInline(match[1]) + closing
            state.pos = match.end()
            return True
    return False


def write_page(folder: Path, title: str, notice: str, posts: Sequence[Post], channel: bool = True) -> Path:
    """Writes `index.html`: the posts as they would look in a channel, or as a document's sections."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": channel}).enable("table")
    parser.disable(["link", "image", "autolink", "reference"])
    parser.inline.add_terminator_char("|")
    parser.inline.ruler.before("text", "discord", _discord_markup)
    environment = Environment(loader=PackageLoader("bot.cli.pages", "."), autoescape=True)
    environment.filters["markdown"] = lambda text: Markup(parser.render(text))
    environment.filters["base64"] = lambda data: b64encode(data).decode()
    page = environment.get_template("page.html").render(title=title, notice=notice, posts=posts, channel=channel)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "index.html").write_text(page, encoding="utf-8")
    return folder / "index.html"
