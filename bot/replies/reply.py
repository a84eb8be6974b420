"""An answer, ready for a channel, a page or a terminal."""

from dataclasses import dataclass, field
from typing import Any

from bot.replies.questions import Question


@dataclass(frozen=True)
class Choice:
    """A button, or one option of a menu. Picking it asks `question`."""

    label: str
    question: Question
    current: bool = False
    """Whether it is what the reply shows already: a button is then disabled, and an option selected."""


@dataclass(frozen=True)
class Menu:
    placeholder: str
    choices: tuple[Choice, ...]
    """At most 25."""


@dataclass(frozen=True)
class Reply:
    text: str
    """Discord markdown with the headline numbers, in at most 60 words. Users' text in it has been escaped."""
    picture: bytes | None = None
    """A PNG."""
    alt: str = ""
    """The picture in plain words."""
    figures: dict[str, Any] = field(default_factory=dict)
    """The numbers behind the answer, as plain Python values."""
    spoiler: bool = False
    """Whether the picture is to be blurred until clicked."""
    details: str = ""
    """Methods, tests and intervals, in markdown. A reply that has any gets a Details button."""
    controls: tuple[Choice | Menu, ...] = ()
    """What leads on from it: at most four buttons and three menus."""
    followers: tuple["Reply", ...] = ()
    """Further posts that go with a recap, such as a champion's picture."""
