"""A bonus or an edge typed among the words of a roll."""

from bot.play.core.context import Context
from rules.base.errors import Refusal
from rules.base.text import code
from rules.dice.notation import words
from rules.dice.text import not_counted
from rules.state.requests import Request


def with_words(context: Context, request: Request, text: str) -> Request:
    """The check in `stealth +2 with advantage`."""
    if not text:
        return request
    said = words.described(text)
    if left_out := words.uncounted_in(said.what):
        context.card.note(not_counted(left_out, f"A bonus goes last, as in {code('stealth +2')}."))
    if said.edge and request.edge not in (None, said.edge):
        raise Refusal(f"The words say {said.edge}, and edge says {request.edge}. Give one of them.")
    bonus = "+".join(filter(None, [request.bonus, said.bonus]))
    return request.model_copy(update={"what": said.what, "bonus": bonus, "edge": said.edge or request.edge})
