"""A template as one file that needs no network and runs no script."""

import re
from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from bot.core.wording import count, plain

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


def write_page(folder: Path, template: str, **values: object) -> Path:
    """Writes `index.html`. Every value is escaped, and markdown can hold no link, picture or HTML."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
    parser.disable(["link", "image", "autolink", "reference"])
    parser.inline.add_terminator_char("|")
    parser.inline.ruler.before("text", "discord", _discord_markup)
    environment = Environment(
        loader=PackageLoader("bot.cli.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "markdown": lambda text: Markup(parser.render(text)),
        "base64": lambda data: b64encode(data).decode(),
        "counted": count,
        "plain": plain,
    }
    page = environment.get_template(template).render(values)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "index.html").write_text(page, encoding="utf-8", errors="replace")
    return folder / "index.html"
