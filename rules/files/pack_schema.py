"""The JSON Schema of a pack as it is written, with which an editor completes and checks one."""

from typing import Any

from rules.content.packs import Pack

DIALECT = "https://json-schema.org/draft/2020-12/schema"


def schema() -> dict[str, Any]:
    """The models' own, but for what they fill in or spell out before they check it."""
    whole = Pack.model_json_schema()
    models = whole["$defs"]
    for model in models.values():
        if model["properties"].pop("id", None):  # an entry's key is its id, and its default name
            model["required"].remove("name")
    rows = models["Table"]["properties"]["rows"]
    rows["items"] = {"anyOf": [rows["items"], {"type": "string"}]}
    pair = {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}
    models["Row"]["properties"]["range"] = {"anyOf": [{"type": "string"}, {"type": "integer"}, pair]}
    return {"$schema": DIALECT, **whole, "title": "Rolepoint pack"}
