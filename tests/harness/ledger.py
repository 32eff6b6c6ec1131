"""Watches every request of the bot: keeps the messages and replies, and notes whatever is wrong."""

import re
from collections import OrderedDict

from tests.harness import limits, wire
from tests.harness.messages import Form, Message, Reply
from tests.harness.wire import Response

USER_MENTION = re.compile(r"<@!?(\d+)>")
ALREADY_ANSWERED = 40060
# Older replies and messages are forgotten, so that a long benchmark does not grow.
REMEMBERED = 5000


class Recent(OrderedDict):
    def __setitem__(self, key, value):
        super().__setitem__(key, value)
        if len(self) > REMEMBERED:
            self.popitem(last=False)


class Ledger:
    def __init__(self):
        self.messages = Recent()
        self.replies = Recent()
        self.problems = []
        self._newest_reply = Recent()

    def expect(self, token, user, channel, source):
        reply = self.replies[token] = self._newest_reply[channel] = Reply(user, channel, source)
        return reply

    def add(self, payload):
        message = self.messages[int(payload["id"])] = Message(payload)
        return message

    def forget(self, message):
        self.messages.pop(message.id, None)

    def check(self):
        """Fail with every problem noted since the last check."""
        __tracebackhide__ = True
        problems, self.problems = self.problems, []
        assert not problems, "\n".join(problems)

    def record(self, request):
        sent = limits.message_in(request.method, request.path, request.body)
        self.problems += (f"{request.method} {request.path}: {problem}" for problem in _problems(request, sent))
        if request.status >= 400:
            return
        if match := wire.CALLBACK_PATH.fullmatch(request.path):
            self._record_response(self.replies.get(match["token"]), request, sent)
        elif _in_a_voice(request):
            self._record_post(int(request.answer["channel_id"]), None, request, sent)
        elif match := wire.WEBHOOK_PATH.fullmatch(request.path):
            self._record_follow_up(self.replies.get(match["token"]), match["message"], request, sent)
        elif match := wire.CHANNEL_PATH.fullmatch(request.path):
            self._record_post(int(match["channel"]), match["message"], request, sent)

    def _record_response(self, reply, request, sent):
        if reply is None:
            return
        reply.response = Response(request.body["type"])
        if reply.response == Response.FORM:
            reply.form = Form(request.body["data"])
        elif reply.response == Response.SUGGESTIONS:
            reply.suggestions = request.body["data"]["choices"]
        elif sent is not None:
            message = self._keep(request.answer["resource"]["message"], sent, request.files, reply.user)
            reply.written[message.id] = message

    def _record_follow_up(self, reply, target, request, sent):
        if reply is None:
            return
        if sent is not None:
            message = self._keep(request.answer, sent, request.files, reply.user)
            reply.written[message.id] = message
            if int(sent.get("flags") or 0) & wire.EPHEMERAL and not message.private:
                self.problems.append(f"a private answer was shown in public, after a public defer: {message!r}")
        elif request.method == "DELETE" and target != "@original":
            self.messages.pop(int(target), None)
        elif request.method == "DELETE":
            original = reply.source if reply.response == Response.DEFER_UPDATE else next(iter(reply.messages), None)
            if original:
                self.forget(original)

    def _record_post(self, channel, target, request, sent):
        if sent is not None:
            message = self._keep(request.answer, sent, request.files, caller=None)
            if (reply := self._newest_reply.get(channel)) is not None:
                reply.posted[message.id] = message
        elif request.method == "DELETE":
            self.messages.pop(int(target), None)

    def _keep(self, payload, sent, files, caller):
        earlier = self.messages.get(int(payload["id"]))
        if earlier is None:
            message = Message(payload, caller, _pings(sent, payload, caller), dict(files))
        else:
            # An edit notifies nobody.
            kept = {attachment["filename"] for attachment in payload.get("attachments", ())}
            files = {name: content for name, content in (earlier.files | dict(files)).items() if name in kept}
            message = Message(payload, earlier.caller, frozenset(), files)
        self.messages[message.id] = message
        return message


def _in_a_voice(request):
    """Through a channel's webhook, and not an interaction's."""
    return bool(wire.WEBHOOK_PATH.fullmatch(request.path)) and "username" in (request.body or {})


def _pings(sent, payload, caller):
    allowed = sent.get("allowed_mentions") or {"parse": ["users"]}
    pinged = {int(user) for user in USER_MENTION.findall(sent.get("content") or "")}
    if "users" not in allowed.get("parse", ()):
        pinged &= {int(user) for user in allowed.get("users", ())}
    if payload.get("flags", 0) & wire.EPHEMERAL:
        pinged &= {caller}
    return frozenset(pinged)


def _problems(request, sent):
    yield from limits.request_breaches(request.method, request.path, request.body, request.files)
    if request.status == 400 and request.answer["code"] == ALREADY_ANSWERED:
        yield "a second first response"
    elif request.status == 400 and request.answer["code"] == 50035 and not _in_a_voice(request):
        yield f"Discord refused the request: {request.answer}"
    if sent is None:
        return
    allowed = sent.get("allowed_mentions")
    if allowed is None:
        yield "allowed_mentions is missing"
    elif {"everyone", "roles"} & set(allowed.get("parse", ())) or allowed.get("roles"):
        yield f"allowed_mentions lets @everyone or a role be pinged: {allowed}"
