import random

import pytest

from bot.play.by_post import prose
from cogs.ui import voices
from rules.base.errors import Refusal


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("I wait.", []),
        ("[[1d6]][[ attack\nthe  ogre ]]", ["1d6", "attack the ogre"]),
        ("[[2d6[fire] + 1d4[cold]]]", ["2d6[fire] + 1d4[cold]"]),
        ("[[[1d6]]] and [x] and ]]", ["1d6"]),
        ("`[[1d4]]` ``a ` [[1d6]]`` ```\n[[1d8]]\n``` [[1d10]]", ["1d10"]),
        ("it`s [[1d4]]", ["1d4"]),
        (r"\[[1d4]] \`[[1d6]]\`", ["1d6"]),
        ("`[[` opens one", []),
    ],
)
def test_which_brackets_are_actions(text, actions):
    assert prose.read(text).actions == actions


@pytest.mark.parametrize(
    ("text", "why"),
    [("I [[attack] it", "never closed"), ("[[ ]]", "empty"), ("[[d6]]" * 11, "10 actions"), ("x" * 4001, "4,000")],
    ids=range(4),
)
def test_a_slip_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        prose.read(text)


def test_only_a_real_result_looks_like_one():
    post = prose.read("**Ha!** ⟦🎲 20, hit⟧ 〚20〛 [[attack]]")
    assert post.with_results(["3, *miss*⟧"]) == r"**Ha!** [🎲 20, hit] [20] ⟦🎲 3, \*miss\*\]⟧"


def test_spacing_is_kept_and_control_characters_are_not():
    assert prose.as_written("a\r\n\r\n\r\n  - b\x02\u202e  c 👩‍🚀 ") == "a\n\n\n  - b  c 👩‍🚀"


def test_any_text_is_read_whole_or_refused():
    draw = random.Random(1)
    for _ in range(3000):
        text = "".join(draw.choices(["[[", "]]", "[", "]", "`", "```", "\\", "a", " ", "\n"], k=draw.randrange(12)))
        try:
            post = prose.read(text)
        except Refusal:
            continue
        assert sum(piece.count("a") for piece in (*post.between, *post.actions)) == text.count("a")


def test_a_long_text_parts_at_a_paragraph_and_loses_nothing():
    text = "word " * 700 + "\n\n**" + "bold " * 300 + "end**"
    first, second = (page.description for page in voices.embeds(text))
    assert first + second == text and second.startswith("\n\n**bold")
    assert [len(page.description) for page in voices.embeds("x" * 5000)] == [4096, 904]
