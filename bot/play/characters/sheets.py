"""Showing sheets."""

from bot.play.core.context import Context
from bot.play.core.registry import reads
from bot.play.core.results import Result
from rules.actors import effects, gear, health
from rules.actors.protocol import Sheets
from rules.base.audience import GM_ONLY, Fact
from rules.base.card import Card
from rules.base.card_parts import Outcome
from rules.base.features import Feature
from rules.base.text import bold, counted, large, listed, small
from rules.campaign import money
from rules.fights import board, foes, moves, turns
from rules.fights.order import in_sight
from rules.state.actors import Actor, Character, Holder, Npc
from rules.state.effects import Effect
from rules.state.world import World

GEAR_ONE_A_LINE = 8
GEAR_NAMED = 6  # on the first page
PAGE = "sheet_page"
PAGES = {"abilities": "Abilities", "gear": "Gear", "notes": "Notes"}


def _effect_line(world: World, effect: Effect) -> str:
    facts = ", ".join(filter(None, [effects.gist(effect, world.system.every_roll), effect.note, effects.left(effect)]))
    return bold(effect.name) + (f": {facts}" if facts else "")


def draw(context: Context, actor: Actor) -> None:
    """The first page, which for an NPC is the only one."""
    world, card, system = context.world, context.card, Sheets.of(context.world)
    veiled = world.hides(actor) and not context.shows(GM_ONLY)
    _head(context, actor, _byline(context, actor, veiled=veiled))
    card.say(_health(world, actor, openly=not veiled))
    if isinstance(actor, Character):
        card.say(*(gauge.line for gauge in system.gauges(world, actor)))
        card.lines += ["", *readied] if (readied := system.readied(world, actor)) else []
    card.lines += ["", *owed] if (owed := _owed(context, actor)) else []
    borne = [_effect_line(world, effect) for effect in actor.effects.values()]
    card.sections.append(("Conditions and effects", "\n".join(borne)))
    if not veiled:
        card.sections += system.describe(world, actor)
    if isinstance(actor, Character):
        carried = listed(map(gear.with_count, actor.gear.values()), most=GEAR_NAMED)
        purse = money.described(actor)
        card.sections.append(("Gear and money" if purse else "Gear", "\n".join(filter(None, [carried, purse]))))
        offer_pages(context, actor)
    elif not veiled:
        card.sections += [("Gear", _gear(world, actor)), ("Money", money.described(actor))]
    if isinstance(actor, Npc) and (actor.moves or actor.notes) and context.shows(GM_ONLY):
        card.sections += [("Moves", "\n".join(moves.describe(world, actor))), ("Notes", actor.notes)]


def _head(context: Context, actor: Actor, byline: str) -> None:
    """A large portrait takes a third of a phone's width from the whole card, which a character's bars need."""
    card = context.card
    if isinstance(actor, Character):
        top = [line for line in (bold(actor.name), byline) if line]
        card.say(*top)
        if actor.portrait:
            card.outcome = Outcome(top, byline or context.world.game.name, [large(actor.name)], actor.portrait)
        else:  # with no face beside it, a line above the name would read as the name
            card.outcome = Outcome(top, "", [actor.name, *top[1:]])
    else:
        card.title, card.portrait = actor.name, actor.portrait
        card.say(byline)


def _byline(context: Context, actor: Actor, *, veiled: bool) -> str:
    facts = []
    if isinstance(actor, Character):
        facts = [Sheets.of(context.world).byline(context.world, actor), "away" if actor.away else ""]
    elif isinstance(actor, Npc):
        facts = ["ally" if actor.ally else "NPC", *([] if veiled else actor.traits), _standing(context, actor)]
    return " · ".join(filter(None, facts))


def _health(world: World, actor: Actor, *, openly: bool) -> str:
    state = health.state(world, actor, openly=openly)
    return f"{health.meter(world, actor, openly=openly)} {bold(state)}".lstrip() if state else ""


def offer_pages(context: Context, character: Character, but: str = "") -> None:
    """Notes is there with or without one, so that its button tells the table nothing."""
    for page, title in PAGES.items():
        if page != but and (page != "abilities" or context.world.has(Feature.ABILITIES)):
            context.card.offer(title, PAGE, character.id, page)


def _standing(context: Context, npc: Npc) -> str:
    """With the table, for a GM."""
    if npc.known or not context.shows(GM_ONLY):
        return ""
    return "hidden" if npc.hidden else "not yet met"


def _gear(world: World, holder: Holder) -> str:
    items = [gear.describe(world, item) for item in holder.gear.values()]
    return ("\n" if len(items) <= GEAR_ONE_A_LINE else " · ").join(items)


def _owed(context: Context, actor: Actor) -> list[str]:
    """What a returning player needs to know."""
    world, lines = context.world, []
    fight = world.fight_of(actor)
    if fight and context.shows(Fact(owner=actor.owner, room=context.caller.layout.room(fight.channel))):
        up = in_sight(turns.waiting(world, fight))
        if owed := fight.owed.get(actor.id):
            attacks = bold(f"{counted(len(owed), 'attack')} to defend against")
            lines.append(f"Round {fight.round}: {attacks}.")
        elif actor in up:
            lines.append(f"Round {fight.round}: {bold(f'{actor.name} is up')}.")
        else:
            lines.append(f"Round {fight.round}: waiting on {listed((other.name for other in up), most=4) or 'the GM'}.")
    if isinstance(actor, Character) and actor.levels_granted:
        lines.append(f"{bold(counted(actor.levels_granted, 'level'))} to take: /character levelup.")
    return lines


@reads
def show(context: Context, who: str) -> Result:
    if who and context.is_gm:
        foes.bring_in(context.world, who)  # for its stat block: nothing is saved
    actor = context.world.find(who) if who else context.me()
    offer_owed(context, actor)
    draw(context, actor)
    context.card.private |= context.world.hides(actor)
    if isinstance(actor, Character) or not (actor.note and may_read_note(context, actor)):
        return Result()
    if context.card.private:
        context.card.sections.append(("Note", actor.note))
        return Result()
    return Result(follow_ups=[Card([actor.note], "quiet", title=f"Note on {actor.name}", private=True)])


def may_read_note(context: Context, actor: Actor) -> bool:
    return context.reader.may_see(Fact("gm", actor.owner))


def offer_owed(context: Context, actor: Actor) -> None:
    if (fight := context.world.fight_of(actor)) and actor.id in fight.owed and fight.channel == context.caller.channel:
        context.card.offer("Defend", "defend", fight.moment, style="main")
    if isinstance(actor, Character) and actor.levels_granted:
        context.card.offer("Level up", "levelup", actor.id)
    offer_next(context, actor)


def offer_next(context: Context, actor: Actor) -> None:
    """Buttons for what the actor's effects wait on."""
    board.offer_escape(context.card, actor)
    for effect in actor.effects.values():
        if any(part.do == "ask" for part in effect.parts):
            context.card.offer(f"Answered ({effect.name})", "answered", actor.id, effect.id, effect.uses or 0)


@reads
def party(context: Context) -> None:
    world, card = context.world, context.card
    card.title = "The party"
    for actor in [*world.whole_party, *(npc for npc in world.npcs if npc.ally and npc.known)]:
        summary = Sheets.of(world).summary(world, actor) if isinstance(actor, Character) else "ally"
        state = " · ".join(filter(None, ["away" if actor.absent else "", health.state(world, actor)]))
        facts = [summary, listed(map(effects.label, actor.effects.values()), most=5)]
        card.say(f"{health.meter(world, actor)} {bold(actor.name)}{state and f': {state}'}".lstrip())
        card.say(small(" · ".join(filter(None, facts))))
    if not card.lines:
        card.say("Nobody has a character yet.")
        card.offer("Make a character", "build", style="main")
    stash = money.stash(world)
    card.sections.append(("Stash", "\n".join(filter(None, [money.described(stash), _gear(world, stash)]))))
