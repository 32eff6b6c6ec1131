import pytest

from rules.rolls import intent


@pytest.mark.parametrize(
    "text",
    [
        "fear",
        "Con poison",
        "the dragon's terror",
        "resist intimidation",
        "shake off the charm",
        "stand my ground as it tries to scare me",
        "don't panic",
        "Con march through the night",
        "being paralyzed",
    ],
)
def test_a_check_that_withstands(text):
    assert intent.resists(text)


@pytest.mark.parametrize(
    "text",
    [
        "scare the guard",
        "Cha frighten goblins",
        "intimidation",
        "poison the well",
        "Int brew poison",
        "identify the disease",
        "charm him",
        "make the guard afraid",
        "scare him into not fighting",
    ],
)
def test_a_check_that_deals_it_out(text):
    assert not intent.resists(text)
