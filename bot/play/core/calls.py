"""A use case with its arguments, as data, so that the journal can make an action again."""

import pkgutil
from collections.abc import Callable
from functools import cache
from inspect import unwrap
from typing import Any

from pydantic import ConfigDict, Field, validate_call

from bot.play.core.messages import Caller
from rules.base.model import Model


class Call(Model):
    rule: str  # `module:function`. One that moves is found through the table of released names.
    args: list[Any] = Field(default_factory=list)
    options: dict[str, Any] = Field(default_factory=dict)
    user: int
    channel: int
    command: str = ""
    manages: bool = False

    @classmethod
    def of(cls, rule: Callable[..., object], caller: Caller, *args: object, **options: object) -> "Call | None":
        """None for what cannot be written down, such as an upload."""
        function = unwrap(rule)
        name = f"{function.__module__}:{getattr(function, '__qualname__', '<partial>')}"
        if "<" in name or not all(isinstance(value, _WRITABLE) for value in (*args, *options.values())):
            return None
        return cls(
            rule=name,
            args=[_written(value) for value in args],
            options={key: _written(value) for key, value in options.items()},
            user=caller.user,
            channel=caller.channel,
            command=caller.command,
            manages=caller.manages,
        )

    def make(self, context: object) -> Any:
        return _reading_arguments(self.rule)(context, *self.args, **self.options)


_WRITABLE = (Model, str, int, dict, type(None))


def _written(value: object) -> object:
    return value.model_dump(mode="json", exclude_defaults=True) if isinstance(value, Model) else value


@cache
def _reading_arguments(rule: str) -> Callable[..., Any]:
    function: Callable[..., Any] = unwrap(pkgutil.resolve_name(rule))
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)
