"""What Discord lets people type."""

from math import inf

from tests.harness import wire

LEAST = ("min_value", "min_length")
MOST = ("max_value", "max_length")
ACCESS = ("contexts", "integration_types", "default_member_permissions")


def typeable(nodes, above="/", access=None):
    """Each whole command, with who may use it where, and its options without their descriptions."""
    for node in nodes:
        name = above + node["name"]
        inherited = access or {key: node.get(key) for key in ACCESS}
        if inner := wire.subcommands(node):
            yield from typeable(inner, f"{name} ", inherited)
        else:
            options = {option["name"]: _accepted_by(option) for option in node.get("options", ())}
            yield name, inherited | {"options": options}


def _accepted_by(option):
    accepted = {key: option[key] for key in ("type", *LEAST, *MOST) if option.get(key) is not None}
    accepted |= {key: True for key in ("required", "autocomplete") if option.get(key)}
    if choices := option.get("choices"):
        accepted["choices"] = [choice["value"] for choice in choices]
    return accepted


def narrowings(old, new):
    """Each way in which the command `new` refuses what `old` took."""
    for key in ("contexts", "integration_types"):
        if not set(old[key] or ()) <= set(new[key] or ()):
            yield f"has fewer {key}"
    if new["default_member_permissions"] not in (None, old["default_member_permissions"]):
        yield "needs another permission"
    for name, option in new["options"].items():
        if option.get("required") and not old["options"].get(name, {}).get("required"):
            yield f"{name} is now required"
    for name, option in old["options"].items():
        if name in new["options"]:
            yield from (f"{name} {how}" for how in _option_narrowings(option, new["options"][name]))
        else:
            yield f"{name} is gone"


def _option_narrowings(old, new):
    if new["type"] != old["type"]:
        yield "has another type"
    if "choices" in new and not ("choices" in old and set(old["choices"]) <= set(new["choices"])):
        yield "has fewer choices"
    if old.get("autocomplete") and not new.get("autocomplete"):
        yield "suggests nothing"
    yield from (f"has a higher {key}" for key in LEAST if new.get(key, -inf) > old.get(key, -inf))
    yield from (f"has a lower {key}" for key in MOST if new.get(key, inf) < old.get(key, inf))
