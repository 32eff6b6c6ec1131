"""Every other test relies on these checks, so each is shown to fire."""

import pytest

from tests.harness import limits
from tests.harness.ledger import Ledger
from tests.harness.loopback.launch import require_loopback
from tests.harness.loopback.rest import Request
from tests.harness.messages import Message

QUIET = {"allowed_mentions": {"parse": []}}
BUTTON = {"type": 2, "label": "Undo", "custom_id": "undo"}


def ledger_after(body):
    ledger = Ledger()
    ledger.record(Request("POST", "/channels/1/messages", body, {}, 200, body | {"id": "2", "channel_id": "1"}))
    return ledger


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ({"content": "hi"}, "allowed_mentions is missing"),
        ({"content": "hi", "allowed_mentions": {"parse": ["everyone"]}}, "@everyone"),
        ({"content": "hi", "allowed_mentions": {"roles": ["3"]}}, "a role"),
        (QUIET, "empty"),
        (QUIET | {"content": "x" * 2001}, "content has length 2001"),
        (QUIET | {"embeds": [{"description": "x" * 3001}] * 2}, "all embeds has length 6002"),
        (QUIET | {"components": [{"type": 1, "components": [BUTTON, BUTTON]}]}, "'undo' is repeated"),
    ],
)
def test_a_bad_request_fails_the_test(body, problem):
    with pytest.raises(AssertionError, match=problem):
        ledger_after(body).check()


def test_a_ping_needs_both_a_mention_and_leave():
    ledger = ledger_after({"content": "<@7> <@8>", "allowed_mentions": {"users": ["8", "9"]}})
    assert ledger.messages[2].pings == {8}


@pytest.mark.parametrize(
    ("options", "breach"),
    [
        ([{"name": "who", "description": "…"}], "no description"),
        ([{"name": "Who", "description": "x"}], "not a valid name"),
        ([{"name": "a", "description": "x"}, {"name": "b", "description": "x", "required": True}], "required"),
        ([{"name": f"o{number}", "description": "x"} for number in range(26)], "length 26"),
    ],
)
def test_a_bad_command_is_noticed(options, breach):
    (found,) = limits.command_breaches({"name": "roll", "description": "Roll dice", "options": options})
    assert breach in found


def test_numbers_match_whole():
    message = Message({"content": r"Robin\_Hood: d20 (12) − 3 = **9**, 1.5 tons. Hit points 26/31."})
    assert [number for number in range(40) if number in message] == [3, 9, 12, 26, 31]
    assert "robin_hood: d20 (12) - 3 = 9" in message


def test_the_launcher_allows_only_loopback():
    require_loopback("127.0.0.1")
    for host in ("example.invalid", "192.0.2.1"):
        with pytest.raises(OSError, match="only loopback"):
            require_loopback(host)
