"""A file's keys and fixed words, such as `target = "foe"`, may be in any letter case."""

from functools import cache
from typing import Any

from rules.base import names
from rules.base.model import Model

Schema = dict[str, Any]


def respelt(data: object, model: type[Model]) -> object:
    """As the model spells them. Names, texts and whatever it does not know stay as they are."""
    schema = _schema_of(model)
    return _respelt(data, [schema], schema.get("$defs", {}))


@cache
def _schema_of(model: type[Model]) -> Schema:
    return model.model_json_schema()


def _branches(schemas: list[Schema], definitions: Schema) -> list[Schema]:
    found = []
    for schema in schemas:
        inner = [definitions[schema["$ref"].rpartition("/")[2]]] if "$ref" in schema else []
        inner += [*schema.get("anyOf", ()), *schema.get("oneOf", ())]
        found += _branches(inner, definitions) if inner else [schema]
    return found


def _respelt(value: object, schemas: list[Schema], definitions: Schema) -> object:
    branches = _branches(schemas, definitions)
    if isinstance(value, str):
        fixed = (word for branch in branches for word in branch.get("enum", [branch.get("const")]))
        return names.same(value, ((word, word) for word in fixed if isinstance(word, str))) or value
    if isinstance(value, list) and (items := [branch["items"] for branch in branches if "items" in branch]):
        return [_respelt(item, items, definitions) for item in value]
    if not (isinstance(value, dict) and branches):
        return value
    fields: dict[str, list[Schema]] = {}
    for branch in branches:
        for key, schema in branch.get("properties", {}).items():
            fields.setdefault(key, []).append(schema)
    any_key = [inner for branch in branches if isinstance(inner := branch.get("additionalProperties"), dict)]
    found: dict[str, object] = {}
    for typed, inner in value.items():
        key = names.same(typed, ((field, field) for field in fields)) or typed
        # A key that is given twice keeps its odd spelling, and so is refused.
        key = typed if key in value or key in found else key
        found[key] = _respelt(inner, fields.get(key, any_key), definitions)
    return found
