"""Planning this system's d20 rolls: what they start from, and what bears on them."""

from dataclasses import replace
from functools import cache

from rules.actors import effects, trackers
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import listed, shortened, signed
from rules.content.parts import Form, Immune, Kind
from rules.rolls import intent, modifiers
from rules.rolls.checks import Plan
from rules.rolls.modifiers import Situation, Stacking
from rules.state.actors import Actor, Npc
from rules.state.requests import Request
from rules.state.rolls import Modifier, RollKind
from rules.state.world import World
from rules.systems.intrigue.rolls import role_fit
from rules.systems.intrigue.sheets import quick_characters
from rules.systems.intrigue.sheets import sheet as sheets

DEFAULT_TN = 15
NO_ROLE = role_fit.NO_ROLE
_NEVER_OF_ATTACKS = ("strength", "agility", "acrobatics")  # or Dextrous would add to every blow
_OPPOSED_BY: dict[RollKind, RollKind] = {"attack": "defense", "defense": "attack", "save": "attack", "resist": "save"}
_KINDS: dict[RollKind, tuple[Kind, ...]] = {
    "check": ("check",),
    "save": ("save", "defense"),
    "attack": ("attack",),
    "defense": ("defense",),
    "initiative": ("initiative",),
    "resist": ("resist",),
}


_stacking = cache(Stacking)


def stacking(world: World) -> Stacking:
    settings = world.game.settings
    return _stacking(True, settings.armor_stacks == "on", settings.penalties == "worst")


def forms_of(form: Form) -> list[Form]:
    return ["unarmed", "melee"] if form == "unarmed" else [form]


def with_weapons(forms: list[Form]) -> bool:
    return "melee" in forms or "ranged" in forms


def situation(kind: RollKind, forms: list[Form], about: list[str], opponent: Actor | None) -> Situation:
    """Defense against anything but a weapon is a save, and weapons involve sight."""
    if with_weapons(forms):
        return Situation(_KINDS[kind], tuple(about), tuple(forms), opponent, senses=("sight",))
    return Situation(_KINDS["save" if kind == "defense" else kind], tuple(about), tuple(forms), opponent)


def opposing(kind: RollKind, forms: list[Form], about: list[str], roller: Actor) -> Situation:
    """The roll that the opponent would make, if opponents rolled."""
    return situation(_OPPOSED_BY.get(kind, kind), forms, about, roller)


def shooting_penalty(world: World, band: str | None = None) -> int:
    """That of the weapon's own band or, where it has none, of the nearest shooting range."""
    own = world.content.ranges.get(band or "")
    return own.penalty if own and own.penalty else world.content.ranges.find("short-shooting").penalty


def target_number(request: Request, opponent: Actor | None) -> int:
    if request.tn and request.diff is not None:
        raise Refusal("Give a Diff or a target number, not both. The target number is Diff + 10.")
    if request.tn:
        if not request.tn.isdecimal() or len(request.tn) > 6:
            raise Refusal(
                f"“{shortened(request.tn, 30)}” is not a target number. Give a number such as 15, or use diff."
            )
        return int(request.tn)
    if request.diff is not None:
        return request.diff + 10
    return sheets.tn_of(opponent) if opponent else DEFAULT_TN


def why_tn(request: Request, opponent: Actor | None) -> str:
    """Nothing for a number that was typed, or is the opponent's own."""
    if request.diff is not None:
        return f"Diff {request.diff}"
    return "" if request.tn or opponent else "default"


def read_topics(world: World, request: Request) -> list[str]:
    if not (request.what or request.condition or request.topics):
        return []
    vocabulary = world.content.vocabulary
    read = [*vocabulary.read(request.what), *vocabulary.read(request.condition, hints=False)]
    given = [topic for topic in request.topics if not topic.startswith(role_fit.ADDED)]
    return list(dict.fromkeys([*read, *given]))


def role_named(actor: Actor, text: str, about: list[str] | None = None) -> str | None:
    """A role of the character's that the text, which is about these topics, gives as theirs."""
    if isinstance(actor, Npc) or not text:
        return None
    return role_fit.named(sheets.sheet_of(actor), text, about or [])


def _chosen_role(actor: Actor, request: Request, about: list[str]) -> str | None:
    sheet = sheets.sheet_of(actor)
    if request.using:
        return names.pick(request.using, [*sheet.roles, NO_ROLE], f"role of {actor.name}'s")
    return role_fit.added(sheet, request.topics) or role_named(actor, request.what, about)


def base(actor: Actor, kind: RollKind, request: Request, about: list[str] | None = None) -> Modifier:
    if isinstance(actor, Npc):
        return Modifier(source="Diff", value=actor.diff, group="base")
    sheet = sheets.sheet_of(actor)
    if kind == "attack":
        return Modifier(source="Attack", value=sheet.attack, group="base")
    if kind in ("defense", "save"):
        return Modifier(source="Defense", value=sheet.defense, group="base")
    return role_fit.start_from(sheet, _chosen_role(actor, request, about or []) or sheets.best_role(sheet))


def _bases(world: World, actor: Actor, kind: RollKind, request: Request, about: list[str]) -> list[Modifier]:
    """The base, and any roles that wait to take its place."""
    by_topic = kind == "check" and about and world.game.settings.role_fit == "topic"
    if by_topic and not isinstance(actor, Npc) and not _chosen_role(actor, request, about):
        return role_fit.by_topic(world.content, sheets.sheet_of(actor), about)
    return [base(actor, kind, request, about)]


def _name_other_roles(world: World, actor: Actor, request: Request, about: list[str], used: Modifier) -> None:
    """Those that the words ask for, and the roll does not start from."""
    if isinstance(actor, Npc) or not request.what:
        return
    own = sheets.sheet_of(actor).roles
    for role in role_fit.claimed(dict.fromkeys([*own, *quick_characters.callings(world)]), request.what, about):
        if role not in own:
            world.card.note(f"Not counted: {role}, which is no role of {actor.name}'s.")
        elif role != used.source:
            world.card.note(f"Not counted: {role}. A roll has one role, which using chooses.")


def with_armor(actor: Actor, found: list[Modifier]) -> list[Modifier]:
    """Worn armor joins the candidates, and a shield adds to whichever armor counts."""
    worn = [(item, item.armor + item.plus) for item in actor.gear.values() if item.worn and item.armor is not None]
    found = [
        *(
            Modifier(source=item.name, kind="gear", value=value, group="armor")
            for item, value in worn
            if not item.shield
        ),
        *found,
    ]
    suits = [modifier for modifier in found if modifier.group == "armor"]
    for shield, value in (pair for pair in worn if pair[0].shield):
        for suit in suits:
            suit.source, suit.value = f"{suit.source} and {shield.name}", suit.value + value
        if not suits:
            found.insert(0, Modifier(source=shield.name, kind="gear", value=value, group="armor"))
    return found


def name_idle_armor(world: World, actor: Actor) -> None:
    """For a defense against anything but a weapon, where armor is not even a candidate."""
    if worn := [f"{suit.source} {signed(suit.value)}" for suit in with_armor(actor, []) if suit.value]:
        world.card.note(f"Not counted: {listed(worn)} (only against melee and ranged attacks)")


def candidates(world: World, actor: Actor, roll: Situation) -> list[Modifier]:
    found = modifiers.gather(actor, roll)
    # A tracker weighs on what a roll is about, and a sword blow is no act of perception.
    if penalties := trackers.penalties(world, actor):
        found += modifiers.gather(actor, replace(roll, senses=()), penalties)
    return with_armor(actor, found) if "defense" in roll.kinds and with_weapons(list(roll.forms)) else found


def d20(
    world: World,
    actor: Actor,
    kind: RollKind,
    request: Request,
    *,
    opponent: Actor | None = None,
    forms: list[Form] | None = None,
    start: Modifier | None = None,
    extra: tuple[Modifier, ...] = (),
    implied: tuple[str, ...] = (),
) -> Plan:
    """`start` replaces the usual base, and `implied` are topics that need no words."""
    forms, read = forms or [], read_topics(world, request)
    if kind == "attack":
        read = [topic for topic in read if topic not in _NEVER_OF_ATTACKS or topic in request.topics]
    about = [*read, *implied]
    resisted = tuple(intent.resisted(request, about)) if kind == "check" else ()
    roll = situation(kind, forms, about, opponent)
    if resisted or request.what:
        roll = replace(roll, resisted=resisted, what=request.what)
    found = [start] if start else _bases(world, actor, kind, request, about)
    if kind == "check" and not start:
        _name_other_roles(world, actor, request, about, found[0])
    found += [*extra, *candidates(world, actor, roll)]
    found += modifiers.typed(request.bonus, request.edge or "")
    if opponent and (opponent.effects or opponent.gear):
        dealt = tuple(topic for topic in about if topic not in resisted)
        theirs = replace(opposing(kind, forms, about, actor), resisted=dealt)
        found += modifiers.mirrored(opponent, modifiers.gather(opponent, theirs))
    modifiers.drop(found, request.dropped)
    helpless = effects.flagged(actor, "helpless") if kind in ("defense", "save") else None
    return Plan(
        kind,
        actor,
        found,
        stacking(world),
        tn=None if kind == "initiative" else target_number(request, opponent),
        hidden_tn=world.hides(opponent) and request.diff is None and not request.tn,
        veiled=world.hides(actor) and not request.secret,
        naturals=True,
        topics=read,
        implied=list(roll.topics),
        unread=bool(request.what) and not roll.topics,
        doomed=helpless.name if helpless else "",
    )


def remind(world: World, actor: Actor, about: list[str], forms: list[Form] | None = None) -> None:
    """Immunities change no number: the GM rules on them."""
    if with_weapons(forms or []):
        about = [*about, "sight"]
    for effect, part in effects.parts(actor, Immune):
        if shared := [topic for topic in part.topics if topic in about]:
            world.card.note(f"{effect.name} bears on this roll ({listed(shared)}): the GM decides how.")
