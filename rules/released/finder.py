"""The import hook that applies the table. It does nothing for a module that the table does not name."""

import functools
import importlib
import inspect
import pkgutil
import sys
from collections.abc import Callable, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from rules.released.table import ARGUMENTS, MODULES, NAMES

_LENDING = {released.partition(":")[0] for released in NAMES}


class Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in MODULES and name not in _LENDING:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.loader and spec.origin:  # a folder left behind with only its bytecode has no origin
            spec.loader = _Lending(spec.loader)
            return spec
        return ModuleSpec(name, _Moved())


class _Moved(Loader):
    def exec_module(self, module: ModuleType) -> None:
        """The import system hands out whatever is in `sys.modules` afterwards."""
        today = sys.modules[module.__name__] = importlib.import_module(MODULES[module.__name__])
        for name, value in list(vars(today).items()):
            if inspect.isfunction(value) and value.__module__ == today.__name__:
                setattr(today, name, _with_old_arguments(value))
        _lend(today, module.__name__)


class _Lending(Loader):
    def __init__(self, loader: Loader) -> None:
        self._loader = loader

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        _lend(module, module.__name__)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)


def _lend(module: ModuleType, path: str) -> None:
    """Nothing is imported until an old name is asked for."""
    lent = {old.partition(":")[2]: new for old, new in NAMES.items() if old.startswith(f"{path}:")}
    submodules = {found.name for found in pkgutil.iter_modules(getattr(module, "__path__", []))}
    became_a_folder = module.__name__ == path and path in MODULES

    def old_name(name: str) -> Any:
        if name in lent:
            return _with_old_arguments(pkgutil.resolve_name(lent[name]))
        if f"{path}.{name}" in MODULES:
            return importlib.import_module(f"{path}.{name}")
        if became_a_folder and name not in submodules and not name.startswith("_"):
            return _with_old_arguments(getattr(importlib.import_module(MODULES[path]), name))
        raise AttributeError(f"module {path!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = old_name
    for name, home in lent.items():
        owner, _, member = name.rpartition(".")
        if owner:
            setattr(getattr(module, owner), member, _OldMember(home))


class _OldMember:
    def __init__(self, home: str) -> None:
        self._home = home

    def __get__(self, instance: object, owner: type) -> Any:
        return pkgutil.resolve_name(self._home).__get__(instance, owner)


def _with_old_arguments(value: Any) -> Any:
    if not (inspect.isfunction(value) and value.__module__.startswith("bot.play.")):
        return value
    signature = inspect.signature(value)
    return _renaming(value, signature) if ARGUMENTS.keys() & signature.parameters else value


def _renaming(function: Callable[..., Any], signature: inspect.Signature) -> Callable[..., Any]:
    today = {old: new for new, old in ARGUMENTS.items()}

    @functools.wraps(function)
    def renaming(*args: Any, **options: Any) -> Any:
        return function(*args, **{today.get(name, name): value for name, value in options.items()})

    released = [one.replace(name=ARGUMENTS.get(name, name)) for name, one in signature.parameters.items()]
    vars(renaming)["__signature__"] = signature.replace(parameters=released)
    return renaming
