"""What Discord's client sends when someone types a command or fills a form, refusing what it would refuse."""

from tests.harness import wire
from tests.harness.wire import Component, Option

SCALARS = {Option.STRING: str, Option.INTEGER: int, Option.NUMBER: float, Option.BOOLEAN: bool}


def find_command(commands, command):
    """The command, its groups and its subcommand, outermost first."""
    path, candidates = [], commands
    for word in command.removeprefix("/").split():
        named = {candidate["name"]: candidate for candidate in candidates}
        assert word in named, f"there is no {command}; {word!r} is not one of {sorted(named)}"
        path.append(named[word])
        candidates = wire.subcommands(named[word])
    assert not candidates, f"{command} is a group of {[candidate['name'] for candidate in candidates]}"
    return path


def command_data(discord, channel, command, values, focused=None):
    root, *nested = path = find_command(discord.commands, command)
    declared = {option["name"]: option for option in path[-1].get("options", ())}
    values = {name.removesuffix("_"): value for name, value in values.items() if value is not None}
    assert values.keys() <= declared.keys(), f"{command} has no option {values.keys() - declared.keys()}"
    if focused:
        assert declared[focused].get("autocomplete"), f"{command} {focused} does not autocomplete"
    else:
        missing = [name for name, option in declared.items() if option.get("required") and name not in values]
        assert not missing, f"{command} needs {missing}"
    options, resolved = [], {}
    for name, value in values.items():
        option = {"name": name, "type": declared[name]["type"]}
        if name == focused:
            option |= {"value": str(value), "focused": True}
        elif option["type"] == Option.USER:
            option["value"] = _resolve(resolved, "users", discord.user(value.id))
        elif option["type"] == Option.ATTACHMENT:
            filename, content = value if isinstance(value, tuple) else (_filename(value), value)
            option["value"] = _resolve(resolved, "attachments", discord.attachment(channel, filename, content))
        else:
            option["value"] = _scalar(declared[name], value)
        options.append(option)
    for node in reversed(nested):
        options = [{"name": node["name"], "type": node["type"], "options": options}]
    return {"id": root["id"], "name": root["name"], "type": 1, "options": options, "resolved": resolved}


def form_data(form, values):
    values = {name if name in form else name.removesuffix("_"): value for name, value in values.items()}
    assert values.keys() <= form.keys(), f"{form!r} has no field {values.keys() - form.keys()}"
    return {"custom_id": form.payload["custom_id"], "components": _filled(form.payload["components"], form | values)}


def menu_values(menu, wanted):
    """The values of the options named by label or value, or None if the menu lacks one of them."""
    found = [_menu_option(menu["options"], str(name)) for name in wanted]
    return None if None in found else [option["value"] for option in found]


def _menu_option(options, name):
    exact = [
        option for option in options if name.casefold() in (option["label"].casefold(), option["value"].casefold())
    ]
    begun = [option for option in options if option["label"].casefold().startswith(name.casefold())]
    return next(iter(exact or begun), None)


def _filled(parts, values):
    return [_filled_part(part, values) for part in parts]


def _filled_part(part, values):
    filled = {key: part[key] for key in ("type", "id", "custom_id") if key in part}
    if part["type"] == Component.ROW:
        filled["components"] = _filled(part["components"], values)
    elif part["type"] == Component.LABEL:
        filled["component"] = _filled_part(part["component"], values)
    elif part["type"] == Component.MENU:
        wanted = values[part["custom_id"]]
        filled["values"] = menu_values(part, wanted if isinstance(wanted, list) else [wanted])
        assert filled["values"] is not None, f"{part['custom_id']} does not offer {wanted}"
    elif part["type"] == Component.TEXT_INPUT:
        text = filled["value"] = str(values[part["custom_id"]])
        assert text or not part.get("required", True), f"{part['custom_id']} must be filled in"
        assert len(text) <= (part.get("max_length") or 4000), f"{part['custom_id']} cannot hold {len(text)} characters"
    return filled


def _scalar(option, value):
    name = option["name"]
    if choices := option.get("choices"):
        for choice in choices:
            if str(value).casefold() in (choice["name"].casefold(), str(choice["value"]).casefold()):
                return choice["value"]
        raise AssertionError(f"{name} offers {[choice['name'] for choice in choices]}, not {value!r}")
    value = SCALARS[option["type"]](value)
    if isinstance(value, str):
        assert option.get("min_length", 0) <= len(value) <= option.get("max_length", 6000), f"{name} has a bad length"
    else:
        assert option.get("min_value", value) <= value <= option.get("max_value", value), f"{name} is out of range"
    return value


def _resolve(resolved, kind, payload):
    resolved.setdefault(kind, {})[payload["id"]] = payload
    return payload["id"]


def _filename(content):
    return "upload.json" if content.lstrip().startswith(b"{") else "upload.toml"
