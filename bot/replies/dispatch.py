"""The one way from a question to its reply, for slash commands, buttons, the recap, the demo and reports."""

from functools import cache, singledispatch
from importlib import import_module
from pkgutil import walk_packages

from bot import replies
from bot.replies.questions import Question
from bot.replies.reply import Reply
from bot.results.group import Group


@singledispatch
def _reply(question: Question, group: Group) -> Reply:
    raise NotImplementedError(f"Nothing answers {type(question).__name__}.")


answers = _reply.register
"""Marks a function of a question and a group as the one that answers that type of question."""


@cache
def _find_replies() -> None:
    for module in walk_packages(replies.__path__, f"{replies.__name__}."):
        import_module(module.name)


def answer(group: Group, question: Question) -> Reply:
    _find_replies()
    return _reply(question, group)
