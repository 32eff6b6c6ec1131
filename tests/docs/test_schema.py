import json
import tomllib

import pytest
from jsonschema import Draft202012Validator

from tests.docs import schema
from tests.rules.custom.packs import NIGHT_SHIFT

ROOT = schema.PAGE.parents[1]
PUBLISHED = Draft202012Validator(json.loads(schema.PAGE.read_bytes()))
PACKS = [*ROOT.glob("rules/data/*/ready/*.toml"), *ROOT.glob("examples/*.toml"), *ROOT.glob("rules/data/*/*.toml")]


def test_the_published_schema_is_current():
    assert schema.PAGE.read_text("utf-8") == schema.text(), "run python -m tests.docs.schema"
    Draft202012Validator.check_schema(PUBLISHED.schema)


@pytest.mark.parametrize("file", PACKS, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_every_pack_that_ships_fits_it(file):
    PUBLISHED.validate(tomllib.loads(file.read_text("utf-8")))


@pytest.mark.parametrize(("old", "new"), [('"partial"', '"half"'), ("up_to = 9", "upto = 9"), ("min = -3", "min = []")])
def test_it_catches_a_slip(old, new):
    assert PUBLISHED.is_valid(tomllib.loads(NIGHT_SHIFT))
    assert not PUBLISHED.is_valid(tomllib.loads(NIGHT_SHIFT.replace(old, new)))
