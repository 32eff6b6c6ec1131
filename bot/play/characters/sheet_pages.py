"""A character's sheet beyond its first page. Each page is private, and turns in place."""

from bot.play.characters import sheets
from bot.play.core.context import Context
from bot.play.core.registry import button, reads
from bot.play.core.results import Result
from rules.actors import gear
from rules.actors.protocol import Sheets
from rules.base.card import Choice, Menu
from rules.base.card_parts import Speaker
from rules.base.errors import Refusal
from rules.base.text import bold, code, small
from rules.campaign import money
from rules.state.actors import Character

ABILITIES_A_PAGE = 8
ITEMS_ONE_A_LINE = 25


@button(sheets.PAGE)
@reads
def turn_to(context: Context, id: str, page: str, start: str = "0", picked: str = "") -> Result:
    character, card = context.world.present(id), context.card
    if not isinstance(character, Character):
        raise Refusal("That sheet has one page: /sheet shows it.")
    card.private = True
    if page not in sheets.PAGES:
        sheets.offer_owed(context, character)
        sheets.draw(context, character)
        return Result(replaces=True)
    card.speaker = Speaker(character.name, character.portrait)
    card.title = sheets.PAGES[page]
    if page == "abilities":
        _abilities(context, character, int(start), picked)
    elif page == "gear":
        _gear(context, character)
    else:
        _notes(context, character)
    card.offer("Sheet", sheets.PAGE, id, "first", style="main")
    sheets.offer_pages(context, character, but=page)
    return Result(replaces=True)


def _abilities(context: Context, character: Character, start: int, picked: str) -> None:
    """Their names at a glance. The menu has a line on each, and the one picked is written out."""
    world, card = context.world, context.card
    known = Sheets.of(world).abilities(world, character)
    start = start if start < len(known) else 0
    card.say(*(gauge.line for gauge in Sheets.of(world).gauges(world, character) if gauge.hue == "points"))
    shown = known[start : start + ABILITIES_A_PAGE]
    for standing in dict.fromkeys(ability.standing for ability in shown):
        card.say(f"{bold(standing)}: {', '.join(one.name for one in shown if one.standing == standing)}")
    choices = []
    for place, ability in enumerate(shown, start):
        does = ability.text or "The GM decides what it does."
        choices.append(Choice(ability.name, str(place), does))
        if str(place) == picked:
            card.sections.append((f"{ability.name} · {ability.standing}", does))
        if context.controls(character):
            card.offer(f"Use {ability.name}", "use", character.id, 0, ability.name)
    card.menus.append(Menu("What each one does…", sheets.PAGE, (character.id, "abilities", start), choices))
    if not known:
        card.say(f"None yet: {code('/character learn')} adds one.")
    if len(shown) < len(known):
        card.footer.append(f"{start + 1} to {start + len(shown)} of {len(known)}")
        card.offer("More", sheets.PAGE, character.id, "abilities", start + len(shown))


def _gear(context: Context, character: Character) -> None:
    card = context.card
    card.say(f"💰 {purse}" if (purse := money.described(character)) else "")
    kinds: dict[str, list[str]] = {"Weapons": [], "To wear": [], "Carried": []}
    for item in character.gear.values():
        kind = "Weapons" if gear.is_weapon(item) else "To wear" if gear.wearable(item) else "Carried"
        kinds[kind].append(gear.describe(context.world, item))
    apart = "\n" if len(character.gear) <= ITEMS_ONE_A_LINE else " · "
    card.sections += [(kind, apart.join(items)) for kind, items in kinds.items()]
    if not character.gear:
        card.say(f"No gear yet: {code('/gear add')} adds some.")


def _notes(context: Context, character: Character) -> None:
    if not sheets.may_read_note(context, character):
        raise Refusal(f"Only {character.name}'s player and the GM can read those notes.")
    context.card.say(character.note or f"None yet: {code('/character edit field:note')} writes one.")
    if not character.portrait:
        context.card.say(small(f"{code('/character edit field:portrait')} puts a picture on the sheet and its rolls."))
    context.card.footer.append("Only this character's player and the GM can read this")
