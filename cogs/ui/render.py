"""A card as a Discord message, within Discord's limits and with nobody's text read as formatting."""

import io
import re
import textwrap
from math import ceil
from typing import Any

import discord

from rules.base import text
from rules.base.card import MENU_SIZE, Card, Form, Menu, Offer, Tone

COLORS: dict[Tone, int] = {
    "plain": 0x5865F2,
    "good": 0x3BA55D,
    "great": 0xF1C40F,
    "bad": 0xE67E22,
    "dire": 0xED4245,
    "quiet": 0x80848E,
}
STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}
DESCRIPTION, FIELD, FOOTER, WHOLE_EMBED = 4000, 1000, 600, 5800
ROWS, ROW, FIELDS = 5, 5, 25
MOST_PINGS = 50
SEPARATOR = "|"
_CODE = re.compile(f"{text.CODE}([^{text.CODE}]*){text.CODE}")
_MENTION = re.compile(f"{text.MENTION}(\\d+){text.MENTION}")
_MARKS = {ord(text.BOLD): "**", ord(text.STRIKE): "~~", ord(text.CODE): None, ord(text.MENTION): None}


def markdown(line: str) -> str:
    pieces = _CODE.split(line)
    for place, piece in enumerate(pieces):
        pieces[place] = f"`{piece.replace('`', 'ˋ')}`" if place % 2 else _MENTION.sub(r"<@\1>", text.escaped(piece))
    return "".join(pieces).translate(_MARKS)


def fitted(lines: list[str], room: int) -> str:
    """As many whole lines as fit, then a count of the rest."""
    kept: list[str] = []
    left = room - len("\n… and 9999 more lines")
    for line in lines:
        shown = markdown(line)
        if len(shown) > left and not kept:
            shown = markdown(text.shortened(text.plain(line), max(left // 2, 1)))
        if len(shown) > left:
            kept.append(f"… and {text.counted(len(lines) - len(kept), 'more line')}")
            break
        kept.append(shown)
        left -= len(shown) + 1
    return "\n".join(kept)


def embed(card: Card) -> discord.Embed:
    # What comes last (points left, whose turn it is) must not be crowded out by a long middle.
    tail = fitted(card.notes + card.news, DESCRIPTION // 2)
    body = "\n".join(filter(None, [fitted(card.lines, DESCRIPTION - len(tail)), tail]))
    made = discord.Embed(
        title=markdown(text.shortened(card.title, 120)) or None, description=body or None, color=COLORS[card.tone]
    )
    if footer := " · ".join(line.removesuffix(".") for line in card.footer if line):
        made.set_footer(text=text.shortened(text.plain(footer), FOOTER))
    for name, section in card.sections:
        for piece, lines in enumerate(_pages(section)):
            room = min(FIELD, WHOLE_EMBED - len(made) - len(name))
            if room > FIELD // 10 and len(made.fields) < FIELDS:
                made.add_field(
                    name="\u200b" if piece else markdown(text.shortened(name, 100)),
                    value=fitted(lines, room),
                    inline=False,
                )
    if card.portrait:
        made.set_thumbnail(url=card.portrait)
    if picture := next((name for name in card.files if name.endswith(".png")), None):
        made.set_image(url=f"attachment://{picture}")
    return made


def _pages(section: str) -> list[list[str]]:
    """A long section goes on in further fields."""
    pages: list[list[str]] = []
    size = FIELD
    for line in (piece for whole in section.splitlines() for piece in _pieces(whole)):
        length = len(markdown(line)) + 1
        if size + length > FIELD * 0.95:
            pages.append([])
            size = 0
        pages[-1].append(line)
        size += length
    return pages


def _pieces(line: str) -> list[str]:
    return [line] if len(markdown(line)) < FIELD * 0.95 else textwrap.wrap(text.plain(line), FIELD * 4 // 5)


def custom_id(verb: str, game: int, args: tuple[str | int, ...]) -> str:
    return SEPARATOR.join([verb, str(game), *(str(arg).replace(SEPARATOR, "¦") for arg in args)])[:100]


def label(words: str, limit: int) -> str:
    return text.shortened(text.plain(words), limit)


def _button(offer: Offer, game: int, row: int) -> discord.ui.Button[Any]:
    id = custom_id(offer.verb, game, offer.args)
    return discord.ui.Button(label=label(offer.label, 80), custom_id=id, style=STYLES[offer.style], row=row)


def _select(menu: Menu, game: int, row: int) -> discord.ui.Select[Any]:
    choices = list({choice.value[:100]: choice for choice in menu.choices}.items())[:MENU_SIZE]
    options = [
        discord.SelectOption(
            label=label(choice.label, 100), value=value, description=label(choice.description, 100) or None
        )
        for value, choice in choices
    ]
    id, most = custom_id(menu.verb, game, menu.args), min(menu.most, len(options))
    return discord.ui.Select(
        custom_id=id, placeholder=label(menu.prompt, 100), options=options, max_values=most, row=row
    )


def view(card: Card, game: int) -> discord.ui.View:
    """Presses are routed by id (see `cogs.buttons`), so the library need not keep the view."""
    made = discord.ui.View(timeout=None)
    menu_rows = ROWS - 1 if card.offers else ROWS
    menus = [menu for menu in card.menus if menu.choices][:menu_rows]
    for row, menu in enumerate(menus):
        made.add_item(_select(menu, game, row))
    offers = list({custom_id(offer.verb, game, offer.args): offer for offer in card.offers}.values())
    room = (ROWS - len(menus)) * ROW
    if len(offers) > room:  # Fix and Undo come last, and must stay
        offers = offers[: room - 3] + offers[-3:]
    # Even rows: on a phone, five and one would wrap into three.
    across = ceil(len(offers) / max(ceil(len(offers) / ROW), 1))
    for place, offer in enumerate(offers):
        made.add_item(_button(offer, game, len(menus) + place // across))
    made.stop()
    return made


def message(card: Card, game: int) -> dict[str, Any]:
    """The arguments that sending and editing share. Only the users whom the card pings can be notified."""
    pings = dict(list(card.pings.items())[:MOST_PINGS])
    reasons: dict[str, list[str]] = {}
    for user, why in pings.items():
        reasons.setdefault(why, []).append(f"<@{user}>")
    shown = embed(card)
    return {
        "content": "\n".join(f"{' '.join(users)} {markdown(why)}" for why, users in reasons.items()) or None,
        "embed": shown if len(shown) or not pings else None,  # Discord refuses an empty one
        "view": view(card, game),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=[discord.Object(user) for user in pings]
        ),
    }


def files(card: Card) -> list[discord.File]:
    return [discord.File(io.BytesIO(data), name) for name, data in card.files.items()]


def modal(form: Form, game: int) -> discord.ui.Modal:
    made = discord.ui.Modal(title=label(form.title, 45), custom_id=custom_id(form.verb, game, form.args))
    for blank in form.blanks[:ROWS]:
        style = (
            discord.TextStyle.paragraph if len(blank.value) > 60 or blank.longest > 1000 else discord.TextStyle.short
        )
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=blank.key,
            default=blank.value or None,
            placeholder=label(blank.hint, 100) or None,
            required=blank.required,
            max_length=blank.longest,
            style=style,
        )
        made.add_item(discord.ui.Label(text=label(blank.label, 45), component=box))
    made.stop()
    return made
