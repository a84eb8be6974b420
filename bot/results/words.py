"""The spoiler rule: a puzzle's word cannot be printed until the puzzle has ended everywhere (UTC−12)."""


class SpoilerError(RuntimeError):
    """A live puzzle's word was about to be shown."""


class Word:
    """A puzzle's answer. Models get its letters from `bot.results.unsealing`, which no reply may import."""

    __slots__ = ("_letters", "live")

    def __init__(self, letters: str, live: bool) -> None:
        self._letters, self.live = letters, live

    @property
    def shown(self) -> str | None:
        """In lower case, once the puzzle has ended everywhere."""
        return None if self.live else self._letters

    @property
    def behind_spoiler(self) -> str:
        """For a message's text alone, where Discord hides it until it is clicked."""
        return f"||{self._letters.upper()}||"

    def __str__(self) -> str:
        if self.live:
            raise SpoilerError("A live puzzle's word may not be shown.")
        return self._letters.upper()

    def __repr__(self) -> str:
        return "Word(live)" if self.live else f"Word({self})"
