"""Accounts, apart from any server."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class User:
    id: int
    username: str
    global_name: str | None = field(default=None, repr=False)
    bot: bool = field(default=False, repr=False)
    dms_open: bool = field(default=True, repr=False)
    blocks_bot: bool = field(default=False, repr=False)

    def payload(self):
        return {
            "id": str(self.id),
            "username": self.username,
            "global_name": self.global_name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }
