"""What a host can set, in the environment or in .env."""

from typing import Annotated, Any, Literal, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.store import Unusable
from bot.store.backends.urls import parse_url


class BadSettings(Exception):
    """The text is one line that names each setting at fault, and never its value."""


def default_database_url() -> str:
    return f"sqlite:///{user_data_path('rolepoint', appauthor=False) / 'rolepoint.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=default_database_url, repr=False)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    dev_guild_id: int | None = Field(default=None, ge=1)
    health_host: str = "127.0.0.1"
    health_port: int | None = Field(default=None, ge=1, le=65535)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Docker and systemd pass on the quotes and carriage returns of an env file."""
        trimmed = {
            name: value.strip(" \t\r\n\"'") if isinstance(value, str) else value for name, value in given.items()
        }
        return {name: value for name, value in trimmed.items() if value != ""}

    @field_validator("discord_token")
    @classmethod
    def _fits_a_header(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not all("!" <= character <= "~" for character in token.get_secret_value()):
            raise ValueError("a token has no spaces or special characters; copy it again from the Bot page")
        return token

    @field_validator("database_url")
    @classmethod
    def _names_a_database(cls, url: str) -> str:
        try:
            parse_url(url)
        except Unusable as error:
            raise ValueError(str(error)) from None
        return url

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_at_commas(cls, ids: object) -> object:
        return ids.split(",") if isinstance(ids, str) else ids

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_capitals(cls, level: str) -> str:
        return level.upper()

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if ids := self.shard_ids:
            if self.shard_count is None:
                raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards over all processes")
            if len(set(ids)) < len(ids) or not all(0 <= shard < self.shard_count for shard in ids):
                raise ValueError(f"SHARD_IDS takes different numbers from 0 to {self.shard_count - 1}")
        return self

    def secrets(self) -> list[str]:
        """What no log line may hold."""
        url = parse_url(self.database_url)
        token = self.discord_token and self.discord_token.get_secret_value()
        in_options = [value for name in ("password", "sslpassword") for value in url.normalized_query.get(name, ())]
        return [secret for secret in (token, url.password, *in_options) if secret]


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (
            [*(str(name).upper() for name in fault["loc"][:1]), fault["msg"].removeprefix("Value error, ")]
            for fault in error.errors()
        )
        raise BadSettings("; ".join(": ".join(fault) for fault in faults)) from None
    except (OSError, UnicodeError):
        raise BadSettings("Cannot read .env. It must be UTF-8 text that this user may read.") from None
