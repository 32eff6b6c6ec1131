"""Public names, and the calls that their signatures allow."""

import ast
import importlib
import inspect
from inspect import Parameter
from pathlib import Path

PACKAGES = ("bot", "cogs", "rules")
ROOT = Path(__file__).parents[2]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


def public_names():
    """By module and then by dotted name: the parameters, or None for what is not called."""
    found = {}
    for file in sorted(file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        path = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        module = importlib.import_module(path)
        names = [*_defined(ast.parse(file.read_bytes()).body), *getattr(module, "__all__", ())]
        found[path] = {name: _parameters_at(module, name) for name in names}
    return found


def _defined(body):
    for node in body:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)) and not node.name.startswith("_"):
            yield node.name
            methods = [inner for inner in node.body if isinstance(inner, FUNCTIONS)]
            if isinstance(node, ast.ClassDef):
                yield from (f"{node.name}.{name}" for name in _defined(methods))
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [part.id for target in targets for part in ast.walk(target) if isinstance(part, ast.Name)]
            # A single capital is a type variable.
            yield from (name for name in names if name.isupper() and name[1:] and not name.startswith("_"))


def find(module, name):
    found = module
    for part in name.split("."):
        found = getattr(found, part)
    return found


def _parameters_at(module, name):
    found = find(module, name)
    if name.isupper() or not (inspect.isfunction(found) or inspect.ismethod(found) or inspect.isclass(found)):
        return None
    if inspect.isclass(found) and issubclass(found, Exception) and not inspect.isfunction(found.__init__):
        return None
    return parameters_of(found)


def parameters_of(function):
    """As they are written in a `def`, with no types and `...` for every default."""
    bare = [
        Parameter(old.name, old.kind, default=old.empty if old.default is old.empty else ...)
        for old in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(bare))[1:-1].replace("=Ellipsis", "=...")


def calls(parameters):
    """The extremes of what they allow: all by position, all by name, and the required ones alone."""
    old = inspect.signature(eval(f"lambda {parameters}: None")).parameters.values()
    positional = [each.name for each in old if each.kind in POSITIONAL]
    keywords = [each.name for each in old if each.kind is Parameter.KEYWORD_ONLY]
    nameless = [each.name for each in old if each.kind is Parameter.POSITIONAL_ONLY]
    optional = {each.name for each in old if each.default is not each.empty}
    kinds = {each.kind for each in old}
    more = ["another"] if Parameter.VAR_POSITIONAL in kinds else []
    yield positional + more, keywords
    yield nameless, positional[len(nameless) :] + keywords
    yield [name for name in positional if name not in optional], [name for name in keywords if name not in optional]


def misfit(function, parameters):
    """Why a call that these parameters allowed would now fail or mean something else, if it would."""
    signature = inspect.signature(function)
    for by_position, by_name in calls(parameters):
        try:
            bound = signature.bind(*by_position, **{name: name for name in by_name})
        except TypeError as error:
            return str(error)
        for name, given in bound.arguments.items():
            if isinstance(given, str) and given != name and given in signature.parameters:
                return f"{name} has taken the place of {given}"
    return None
