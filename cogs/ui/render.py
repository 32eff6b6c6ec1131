"""A card as a Discord message, within Discord's limits and with nobody's text read as formatting."""

import io
import textwrap
from functools import lru_cache
from math import ceil
from typing import Any

import discord

from cogs.ui.markup import markdown as markdown
from rules.base import text
from rules.base.card import MENU_SIZE, Card, Form, Menu, Tone
from rules.base.card_parts import Speaker

Payload = dict[str, Any]

COLORS: dict[Tone, int] = {
    "plain": 0x5865F2,
    "good": 0x3BA55D,
    "great": 0xF1C40F,
    "mixed": 0xB07CE8,
    "bad": 0xE67E22,
    "dire": 0xED4245,
    "quiet": 0x80848E,
}
STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}
DESCRIPTION, FIELD, FOOTER, AUTHOR, WHOLE_EMBED = 4000, 1000, 2000, 256, 5800
ROWS, ROW, FIELDS = 5, 5, 25
MOST_PINGS = 50
ALT_TEXT = 1000
SEPARATOR = "|"
_IN_PLACE_OF_SEPARATOR = "¦"
_ACTION_ROW, _BUTTON, _SELECT = (discord.ComponentType[name].value for name in ("action_row", "button", "select"))
_NOBODY = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=[])


class _ReadyEmbed(discord.Embed):
    """Only for sending. The library's own objects cost more to build and walk than the roll that they show."""

    def __init__(self, payload: Payload) -> None:
        self._payload = payload

    def to_dict(self) -> Any:
        return self._payload


class _ReadyView(discord.ui.View):
    """Only for sending. Presses are routed by id (see `cogs.buttons`), so the library need not keep it."""

    timeout = None

    def __init__(self, rows: list[Payload]) -> None:
        self._rows = rows

    def to_components(self) -> list[Payload]:
        return self._rows

    def has_components_v2(self) -> bool:
        return False

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False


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
    return discord.Embed.from_dict(_embed(card))


def _embed(card: Card) -> Payload:
    lines, notes, remarks, speaker = card.lines, card.notes, card.footer, card.speaker
    title, portrait = card.title, card.portrait
    if outcome := card.leading:
        lines = card.laid_out()
        if _suits_author_line(outcome.caption):
            speaker = Speaker(outcome.caption, outcome.portrait)
        elif outcome.caption:
            lines, portrait = [outcome.caption, *lines], portrait or outcome.portrait
        elif not title:  # which is less tall than a heading
            title, lines = text.plain(lines[0]), lines[1:]
        readouts = card.readouts.values()
        remarks = [*(note for note in notes if note in readouts), *remarks]
        notes = [note for note in notes if note not in readouts]
    title = markdown(text.shortened(title, 120)) if title else ""
    author = label(speaker.name, AUTHOR) if speaker else ""
    footer = label(" · ".join(line.removesuffix(".") for line in remarks if line), FOOTER) if remarks else ""
    left = WHOLE_EMBED - len(author) - len(title) - len(footer)
    # What comes last (points left, whose turn it is) must not be crowded out by a long middle.
    tail = fitted(notes + card.news, DESCRIPTION // 2) if notes or card.news else ""
    body = "\n".join(filter(None, [fitted(lines, min(DESCRIPTION, left) - len(tail)), tail]))
    picture = next((name for name in card.files if name.endswith(".png")), None)
    parts = {
        "author": speaker and {"name": author} | ({"icon_url": speaker.portrait} if speaker.portrait else {}),
        "title": title,
        "description": body,
        "fields": card.sections and _fields(card.sections, left - len(body)),
        "footer": footer and {"text": footer},
        "thumbnail": portrait and {"url": portrait},
        "image": picture and {"url": f"attachment://{picture}"},
    }
    return {"type": "rich", "color": COLORS[card.tone]} | {key: part for key, part in parts.items() if part}


def _suits_author_line(caption: str) -> bool:
    """It is short, and takes neither a mention nor an escape."""
    return 0 < len(caption) <= AUTHOR and text.MENTION not in caption and text.escaped(caption) == caption


def _fields(sections: list[tuple[str, str]], left: int) -> list[Payload]:
    fields: list[Payload] = []
    for heading, section in sections:
        for piece, lines in enumerate(_pages(section)):
            name = "\u200b" if piece else markdown(text.shortened(heading, 100))
            room = min(FIELD, left - len(name))
            if room > FIELD // 10 and len(fields) < FIELDS:
                value = fitted(lines, room)
                fields.append({"name": name, "value": value, "inline": False})
                left -= len(name) + len(value)
    return fields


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
    parts = [verb, str(game), *[str(arg).replace(SEPARATOR, _IN_PLACE_OF_SEPARATOR) for arg in args]]
    return SEPARATOR.join(parts)[:100]


def parts_of(id: str) -> list[str]:
    """The verb, the game and the arguments that `custom_id` was given."""
    return [part.replace(_IN_PLACE_OF_SEPARATOR, SEPARATOR) for part in id.split(SEPARATOR)]


def label(words: str, limit: int) -> str:
    return text.shortened(text.plain(words), limit)


@lru_cache(maxsize=256)
def _button(words: str, style: str) -> Payload:
    """Without its id. The same few are on nearly every card."""
    return {"type": _BUTTON, "style": STYLES[style].value, "label": label(words, 80)}


def _select(menu: Menu, game: int) -> Payload:
    choices = list({choice.value[:100]: choice for choice in menu.choices}.items())[:MENU_SIZE]
    options = [
        {"label": label(choice.label, 100), "value": value}
        | ({"description": text.abridged(text.plain(choice.description), 100)} if choice.description else {})
        for value, choice in choices
    ]
    return {
        "type": _SELECT,
        "custom_id": custom_id(menu.verb, game, menu.args),
        "placeholder": label(menu.prompt, 100),
        "options": options,
        "min_values": 1,
        "max_values": min(menu.most, len(options)),
    }


def view(card: Card, game: int) -> discord.ui.View:
    menu_rows = ROWS - 1 if card.offers else ROWS
    rows = [[_select(menu, game)] for menu in card.menus if menu.choices][:menu_rows]
    offers = {custom_id(offer.verb, game, offer.args): offer for offer in card.offers}
    buttons = [_button(offer.label, offer.style) | {"custom_id": id} for id, offer in offers.items()]
    room = (ROWS - len(rows)) * ROW
    if len(buttons) > room:  # Fix and Undo come last, and must stay
        buttons = buttons[: room - 3] + buttons[-3:]
    if buttons:
        # Even rows: on a phone, five and one would wrap into three.
        across = ceil(len(buttons) / ceil(len(buttons) / ROW))
        rows += [buttons[start : start + across] for start in range(0, len(buttons), across)]
    return _ReadyView([{"type": _ACTION_ROW, "components": row} for row in rows])


def message(card: Card, game: int) -> dict[str, Any]:
    """The arguments that sending and editing share. Only the users whom the card pings can be notified."""
    shown = _embed(card)
    made = {"content": None, "embed": _ReadyEmbed(shown), "view": view(card, game), "allowed_mentions": _NOBODY}
    if not card.pings:
        return made
    pings = dict(list(card.pings.items())[:MOST_PINGS])
    reasons: dict[str, list[str]] = {}
    for user, why in pings.items():
        reasons.setdefault(why, []).append(f"<@{user}>")
    is_empty = shown.keys() == {"type", "color"}
    return made | {
        "content": "\n".join(f"{' '.join(users)} {markdown(why)}" for why, users in reasons.items()),
        "embed": None if is_empty else made["embed"],  # Discord refuses an empty one
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=[discord.Object(user) for user in pings]
        ),
    }


def files(card: Card) -> list[discord.File]:
    """A picture only draws what its card says, so the card's first line is its alt text."""
    alt = label(f"A chart: {card.lines[0]}", ALT_TEXT) if card.files and card.lines else None
    return [
        discord.File(io.BytesIO(data), name, description=alt if name.endswith(".png") else None)
        for name, data in card.files.items()
    ]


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
