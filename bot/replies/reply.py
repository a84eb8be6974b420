"""An answer, ready for a channel, a page or a terminal."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Reply:
    text: str
    """Discord markdown, with the headline numbers. Users' text in it has been through `wording.escape`."""
    picture: bytes | None = None
    """A PNG."""
    alt: str = ""
    """The picture in plain words."""
    figures: dict[str, Any] = field(default_factory=dict)
    """The numbers behind the answer, as plain Python values."""
    spoiler: bool = False
    """Whether the picture is to be blurred until clicked."""
    page: int = 0
    pages: int = 1
