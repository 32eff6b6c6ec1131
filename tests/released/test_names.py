"""Code written against the release still imports, and its calls still bind."""

import importlib
import inspect
import subprocess
import sys

import pytest

from bot.play.core.registry import register_buttons
from tests.released import BUTTONS, NAMES, released
from tests.released.names import calls, find, misfit


def breaks(path, names):
    try:
        module = importlib.import_module(path)
    except ImportError as error:
        yield f"{path}: {error}"
        return
    for name, parameters in names.items():
        try:
            found = find(module, name)
        except AttributeError:
            yield f"{path}.{name} is gone"
            continue
        # What was a protocol could never be called.
        if parameters is not None and not inspect.isabstract(found) and (why := misfit(found, parameters)):
            yield f"{path}.{name}({parameters}): {why}"


def test_every_released_name_imports_and_takes_its_old_arguments():
    broken = [why for path, names in released(NAMES).items() for why in breaks(path, names)]
    assert not broken, "\n".join(broken)


def test_every_released_button_is_registered_and_takes_what_its_id_holds():
    register_buttons()
    today = importlib.import_module("bot.play.marks").BUTTONS
    buttons = released(BUTTONS)
    assert buttons.keys() - today.keys() == set()
    for verb, parameters in buttons.items():
        most, _, fewest = calls(parameters)
        for by_position, _ in (most, fewest):
            inspect.signature(today[verb]).bind(*by_position)


@pytest.mark.parametrize(
    ("today", "fits"),
    [
        (lambda a, b=1, c=2, *, d=3, e=4: None, True),
        (lambda a, b, *, d=3: None, False),
        (lambda a, renamed=1, *, d=3: None, False),
        (lambda a, c=2, b=1, *, d=3: None, False),
        (lambda a, *, b=1, d=3: None, False),
        (lambda a, b=1: None, False),
    ],
)
def test_a_changed_signature_is_noticed(today, fits):
    assert (misfit(today, "a, b=..., *, d=...") is None) == fits


def test_a_module_of_a_moved_package_imports_by_name_in_a_fresh_interpreter():
    lines = "from rules.procedures import duels, book, luck; from rules.benchmarks import measures, ftl"
    subprocess.run([sys.executable, "-c", lines], check=True)
