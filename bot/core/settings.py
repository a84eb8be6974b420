"""What an operator can set, in the environment or a `.env` file."""

from pathlib import Path
from typing import Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from analytics.errors import InputError
from bot.core.snowflakes import shard_of


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="GUESSWORK_", env_file=".env", env_file_encoding="utf-8-sig", extra="ignore"
    )

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Path = Field(default_factory=lambda: user_data_path("guesswork", appauthor=False) / "guesswork.db")
    answers_url: str = "https://www.nytimes.com/svc/wordle/v2/{date}.json"
    world_url: str = "https://static01.nyt.com/newsgraphics/2022/wordlebot/{word}-{date}/summary.json"
    """Empty when there is no `answers_url`, which it needs for the word."""
    workers: int | None = Field(default=None, ge=1, le=256)
    message_content: bool = True
    shard_count: int | None = Field(default=None, ge=1)
    shards: str = Field(default="", pattern=r"^(\d{1,5}(-\d{1,5})?)?$")
    failure_pause: float = Field(default=0, ge=0)

    @field_validator("database")
    @classmethod
    def _expand(cls, path: Path) -> Path:
        if not path.name:
            raise ValueError("it must name a file")
        return path.expanduser()

    @field_validator("workers", "shard_count", mode="before")
    @classmethod
    def _blank_is_unset(cls, value: object) -> object:
        return None if value == "" else value

    @field_validator("answers_url", "world_url")
    @classmethod
    def _has_blanks(cls, url: str, field: ValidationInfo) -> str:
        blanks = ["{word}", "{date}"] if field.field_name == "world_url" else ["{date}"]
        if url and not (url.startswith(("http://", "https://")) and all(blank in url for blank in blanks)):
            raise ValueError(f"it must be an http or https address with {' and '.join(blanks)} in it, or empty")
        return url if field.data.get("answers_url", True) else ""

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if (ids := self.shard_ids) is not None and not (ids and ids[-1] < (self.shard_count or 0)):
            raise ValueError("GUESSWORK_SHARDS must be a range, such as 0-3, that ends below GUESSWORK_SHARD_COUNT")
        return self

    @property
    def shard_ids(self) -> list[int] | None:
        """The shards this process runs; None for all."""
        first, _, last = self.shards.partition("-")
        return list(range(int(first), int(last or first) + 1)) if first else None

    def owns(self, server: int) -> bool:
        """Whether the server is on one of this process's shards."""
        return (ids := self.shard_ids) is None or shard_of(server, self.shard_count or 1) in ids


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeError:
        raise InputError("The .env file is not saved as UTF-8. Open it, choose Save As, and pick UTF-8.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        name = "".join(f"GUESSWORK_{part}".upper() for part in problem["loc"]) or "A setting"
        raise InputError(f"{name} is not valid: {problem['msg'].removeprefix('Value error, ')}.") from None
