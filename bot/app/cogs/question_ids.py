"""A question as a short text for a button's id, and back. It names no server: that comes from where it is clicked."""

import json
from dataclasses import fields
from datetime import date
from functools import cache
from hashlib import shake_128
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter

from bot.core.players import Player
from bot.replies import questions
from bot.replies.questions import Question

_FIRST, _LETTERS = ord("!"), 94


def encode(question: Question) -> str:
    kind: type = type(question)
    name = kind.__name__
    values = [_plain(getattr(question, field)) for field in _fields(kind)]
    return f"{name}:{_scramble(json.dumps(values, ensure_ascii=False, separators=(',', ':'))[1:-1], name, 1)}"


def decode(text: str, caller: Player) -> Question | None:
    """None for a text that is malformed, or from a version whose questions were different."""
    name, _, rest = text.partition(":")
    try:
        kind = _kinds()[name]
        pairs = zip(_fields(kind).items(), json.loads(f"[{_scramble(rest, name, -1)}]"), strict=True)
        return kind(**{field: _typed(value, hint, caller) for (field, hint), value in pairs}, caller=caller)
    except (KeyError, ValueError, TypeError, OverflowError):
        return None


def _scramble(text: str, key: str, way: int) -> str:
    """Keeps the length. It is no secret, but like a spoiler it stops a typed word being read by accident."""
    shifts = shake_128(key.encode()).digest(len(text))
    return "".join(
        chr(_FIRST + (ord(letter) - _FIRST + way * shift) % _LETTERS) if "!" <= letter <= "~" else letter
        for letter, shift in zip(text, shifts, strict=True)
    )


def _plain(value: Any) -> Any:
    if isinstance(value, Player):
        return value.user_id or value.token
    return value.toordinal() if isinstance(value, date) else value


def _typed(value: Any, hint: Any, caller: Player) -> Any:
    kinds = (hint, *get_args(hint))
    if Player in kinds and isinstance(value, int | str):
        return caller if str(value) == caller.key else Player(str(value))
    if date in kinds and value is not None:
        return date.fromordinal(value)
    return _adapter(hint).validate_python(value)


_adapter = cache(TypeAdapter)


@cache
def _fields(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind) if field.name != "caller"}


@cache
def _kinds() -> dict[str, type]:
    modules = [import_module(f"{questions.__name__}.{module.name}") for module in iter_modules(questions.__path__)]
    found = (value for module in modules for value in vars(module).values() if isinstance(value, type))
    return {kind.__name__: kind for kind in found if issubclass(kind, Question) and kind is not Question}
