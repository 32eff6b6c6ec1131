"""From what a use case said and returned to the messages that go out."""

from bot.play.core import ledger, live_cards
from bot.play.core.context import Context
from bot.play.core.messages import Board, Edit, Reply
from bot.play.core.results import Result
from rules.base.card import Card
from rules.base.text import place
from rules.fights import board, turns
from rules.state.game import Fight

POSTED_APART = "Posted apart, so that nobody can read your options"
_OF_THE_ACTION = ("undo", "go", "targets", "moves")  # buttons that stay when a live card is the answer


def boards(context: Context, *, afresh: bool) -> list[Board]:
    world, meta = context.world, context.world.meta
    found = []
    for fight in world.fights:
        card = board.draw(world, fight)
        card.notes += ledger.board_lines(world, fight.channel)
        found.append(
            Board(
                fight.channel,
                card,
                fight.moment,
                world.entries,
                meta.boards.get(fight.channel),
                afresh and fight.channel == context.caller.channel,
            )
        )
    for channel in [channel for channel in meta.boards if not world.records.get(f"fight:{channel}", Fight)]:
        found.append(Board.over(channel, world.entries, meta.boards.pop(channel)))
    return found


def reply(context: Context, result: Result) -> Reply:
    card = _answer(context, result)
    made = Reply(
        card=card,
        game=context.game_id,
        form=result.form,
        choices=[*result.choices],
        replaces=result.replaces,
        spent=result.spent,
        struck=result.struck,
        follow_ups=[*result.follow_ups],
        posts=[*result.posts],
        alarm=result.alarm,
        anonymous=result.anonymous,
        boards=[*result.boards],
        elsewhere=context.card.elsewhere,
        once_delivered=result.once_delivered,
        later=[*result.later],
        live=result.live,
    )
    if result.shows and not result.replaces:
        _keep_live(context, made, result.shows)
    for edit in result.edits:
        if edit.message != context.caller.message:
            made.edits.append(edit)
        elif not result.replaces:  # answering in its place needs no permission
            made.spent = edit.card
    _send_news_apart(context, made, "" if result.told_before else card.cover)
    if card.sealed and card.secret == "blind" and not context.is_gm:
        made.card = Card(["Rolled. Only the GM can see the result."], "quiet", private=True)
    if context.card.apart and context.caller.command and not card.private:
        made.posts.insert(0, card)
        made.card = Card([*card.lines], "quiet", footer=[POSTED_APART], private=True)
    if result.from_afar:
        _send_afar(made, context.caller.channel)
    return made


def aired(made: Reply, channel: int) -> list[tuple[int, Card]]:
    """The public part of a reply to an action in that channel, for where no interaction can carry it."""
    here = [card for card in (made.card, *made.follow_ups, *made.posts) if not card.private]
    return [*((channel, card) for card in here), *made.elsewhere.items(), *made.later]


def _send_afar(made: Reply, channel: int) -> None:
    made.later = aired(made, channel)
    made.follow_ups = [card for card in made.follow_ups if card.private]
    made.posts = []
    made.elsewhere = {}
    made.live = ""
    if not made.card.private:
        made.card = Card([*made.card.lines, f"The card is in {place(channel)}."], made.card.tone, private=True)


def _keep_live(context: Context, made: Reply, key: str) -> None:
    """The answer is a new message. It becomes the record's live card, unless the record has one to be kept true."""
    known = context.world.meta.cards.get(key)
    if known is None:
        made.live = key
    elif card := live_cards.draw(context.world, key):
        made.edits.append(Edit(*known, card))


def _answer(context: Context, result: Result) -> Card:
    said = context.card
    card = live_cards.draw(context.world, result.shows)
    if card is None:
        return said
    card.news, card.pings = said.news, said.pings
    card.offers += [offer for offer in said.offers if offer.verb in _OF_THE_ACTION]
    return card


def _send_news_apart(context: Context, made: Reply, cover: str) -> None:
    """News and pings cannot ride on a private card, nor on an edit, which notifies nobody."""
    card = made.card
    if card.private and (cover or card.news or card.pings):
        news = Card([*cover.splitlines(), *card.news], "quiet" if card.sealed else "plain", pings=card.pings)
        if card.sealed and cover:
            news.offer("View", "view", context.world.entries)
            news.offer("Reveal", "reveal", context.world.entries)
        news.offers += [offer for offer in card.offers if offer == turns.MY_TURN]  # it goes with the ping
        card.offers = [offer for offer in card.offers if offer != turns.MY_TURN]
        made.posts.append(news)
    elif made.replaces and card.pings:
        made.follow_ups.append(Card(card.news, pings=card.pings))
    else:
        return
    card.news, card.pings = [], {}
