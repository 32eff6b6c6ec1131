"""Saving throws: Fortitude, Reflex and Will, Hope, and Major Failure."""

from itertools import pairwise

from rules.actors import effects
from rules.base import groups, names
from rules.base.card import Offer
from rules.base.errors import Refusal
from rules.base.model import checked_name
from rules.base.text import bold, listed, signed
from rules.content.vocabulary import topics
from rules.rolls import checks
from rules.rolls.checks import Plan
from rules.rolls.modifiers import Situation
from rules.rolls.together.asks import HOPE
from rules.state.actors import MOST_EFFECTS, Actor, Character, Npc
from rules.state.effects import Effect, Hope
from rules.state.requests import Request
from rules.state.rolls import Modifier, Roll
from rules.state.sheets import Save
from rules.state.world import World
from rules.systems.protagonist import plans
from rules.systems.protagonist import sheet as sheets
from rules.systems.scored import move_saves, rolls, scores, unseen
from rules.systems.scored.unseen import OpenSave, SecretHope

HOPE_STEP = 2
_NAMED: list[tuple[str, Save]] = [(save, save) for save in sheets.SAVES]
_NAMED += [("fort", "fortitude"), ("ref", "reflex")]
SAVE_NAMES: dict[str, str] = dict(_NAMED) | {
    name.lower(): save for save, stats in sheets.SAVES.items() for name in rolls.stat_topics(*stats)
}
_SUBJECTS = ("i", "we", "you", "he", "she", "it", "they", "that", "which", "who")


def _bearing(actor: Actor, name: str) -> list[Effect]:
    return [effect for effect in actor.effects.values() if names.fold(effect.name) == names.fold(name)]


def _hope_so_far(actor: Actor, name: str) -> Hope:
    return next((effect.hope for effect in _bearing(actor, name) if effect.hope), Hope(attempts=0))


def _unseen_hope(world: World, actor: Actor, name: str) -> Hope | None:
    secret = unseen.on(world, actor).hopes.get(names.fold(name))
    return secret.hope if secret and all(id in actor.effects for id in secret.effects) else None


def _save_for(request: Request, earlier: Hope) -> Save:
    typed = request.using or next(iter(_named_in(request.what)), earlier.save)
    if stat := scores.named_in(typed or request.what):
        meant = next(save for save, stats in sheets.SAVES.items() if stat in stats).title()
        raise Refusal(f"The saves are Fortitude, Reflex and Will. For {scores.STATS[stat]}, give using:{meant}.")
    if not typed:
        raise Refusal("Say which save it is, in the words or with using: Fortitude, Reflex or Will.")
    return sheets.find_save(typed)


def _named_in(what: str) -> list[Save]:
    """The `will` of "it will hurt" is no save."""
    said = scores.words_of(scores.affirmed(what, (name for name, _ in _NAMED)), tuple(sheets.SAVES))
    meant = (word for before, word in pairwise(["", *said]) if word != "will" or before not in _SUBJECTS)
    return list(dict.fromkeys(filter(None, (names.exactly(word, _NAMED) for word in meant))))


def _weak(actor: Actor, source_level: int | None) -> bool:
    """Whether the source's level is under half the character's."""
    return source_level is not None and isinstance(actor, Character) and 2 * source_level < sheets.sheet_of(actor).level


def _hope_bonus(actor: Actor, attempts: int, source_level: int | None) -> int:
    return attempts * HOPE_STEP * (2 if _weak(actor, source_level) else 1)


def plan(world: World, actor: Actor, request: Request) -> Plan:
    """From the sheet alone, so that the odds give no secret save away."""
    return _plan(world, actor, request, _hope_so_far(actor, request.hope))


def _plan(world: World, actor: Actor, request: Request, earlier: Hope) -> Plan:
    """A repeat takes whatever it leaves out from the save before it."""
    save = _save_for(request, earlier)
    if others := [other.title() for other in _named_in(request.what) if other != save]:
        world.card.note(f"Not counted: {listed(others)}. This is a {save.title()} save; using chooses another.")
    request.tn = request.tn or earlier.tn
    if request.source_level is None:
        request.source_level = earlier.source_level
    if isinstance(actor, Npc):
        own = [rolls.from_npc(actor, request)]
    else:
        sheet = sheets.sheet_of(actor)
        own = [rolls.from_score(sheet, stat) for stat in sheets.SAVES[save]]
        own += [plans.proficient(sheet)] if save in sheet.saves else []
    if earlier.attempts:
        own.append(Modifier(source=HOPE, kind="hope", value=_hope_bonus(actor, earlier.attempts, request.source_level)))
    read = rolls.read_topics(world, actor, request)
    planned = plans.d20(world, actor, request, own, Situation(("save",), (*read, save)))
    if request.mode == "choose to fail":
        planned.doomed = "chose to fail"
    return move_saves.aim(world, request, planned)


def _mind_running_hopes(world: World, actor: Actor, request: Request) -> None:
    """A save that is nearly about a running Hope does not pass it over without a word."""
    if _bearing(actor, request.hope):
        return
    for name, bonus in hopes(actor).items():
        if request.hope and names.is_slip(request.hope, name) and groups.stem(request.hope) != groups.stem(name):
            raise Refusal(f"{actor.name} has no Hope called “{request.hope}”. Did you mean {name}?")
        if rolls.mentioned(f"{request.what} {request.hope}", [name]) or names.matches(request.hope, [(name, name)]):
            world.card.note(f"Not counted: Hope {signed(bonus)} against {name}. hope:{name} counts it.")


def save(world: World, actor: Actor, request: Request) -> None:
    _mind_running_hopes(world, actor, request)
    earlier = _unseen_hope(world, actor, request.hope) or _hope_so_far(actor, request.hope)
    name = _save_for(request, earlier).title()
    made = checks.roll_and_spend(world, _plan(world, actor, request, earlier))
    _judge_failure(world, actor, made, request.source_level)
    named_already = names.fold(name) in topics.words(request.what)
    kind = "" if named_already else name
    checks.tell(world, made, ", ".join(filter(None, [kind, request.what, request.hope])), besides=kind)
    move_saves.suffer(world, actor, request, made)
    if not request.hope:
        return
    if unseen.on(world, actor).open_saves.pop(names.fold(request.hope), None):
        world.card.note("The last try got no verdict, and so adds no Hope.")
    hope = Hope(attempts=earlier.attempts, save=name, tn=request.tn, source_level=request.source_level)
    tried = OpenSave(action=world.action, request=request, hope=hope)
    if made.outcome:
        _conclude(world, actor, tried, succeeded=made.succeeded)
    else:
        _await_verdict(world, actor, tried)


def _await_verdict(world: World, actor: Actor, tried: OpenSave) -> None:
    waiting = unseen.kept_on(world, actor).open_saves
    waiting[names.fold(checked_name(tried.request.hope))] = tried
    for oldest in list(waiting)[:-MOST_EFFECTS]:
        del waiting[oldest]
    world.card.note("There is no DC, so the GM says how it went.")
    if not (world.by_gm or tried.request.secret):
        world.ping_gms("a save awaits your verdict")
    whose = f" for {actor.name}" if tried.request.ask else ""
    for verdict in ("success", "failure"):
        args = (actor.id, tried.action, verdict)
        world.card.offers.append(Offer(verdict.title() + whose, "hope_verdict", args, discreet=True))


def give_verdict(world: World, actor: Actor, action: int, *, succeeded: bool) -> Request:
    """Gives the save that it settles."""
    waiting = unseen.on(world, actor).open_saves
    key = next((key for key, tried in waiting.items() if tried.action == action), None)
    if key is None:
        raise Refusal("That save has had its verdict, or has been undone or rolled again.")
    tried = waiting.pop(key)
    world.card.say(f"{bold(actor.name)} {'makes' if succeeded else 'fails'} the save against {tried.request.hope}")
    world.card.tone = "good" if succeeded else "bad"
    _conclude(world, actor, tried, succeeded=succeeded)
    return tried.request


def _conclude(world: World, actor: Actor, tried: OpenSave, *, succeeded: bool) -> None:
    request = tried.request
    hope = tried.hope.model_copy(update={"attempts": 0 if succeeded else tried.hope.attempts + 1})
    unseen.on(world, actor).hopes.pop(names.fold(request.hope), None)
    # A hidden foe's saves are all secret, for the sake of its numbers. What becomes of it is plain to see.
    if request.secret and not world.hides(actor):
        _hope_unseen(world, actor, checked_name(request.hope), hope)
    elif succeeded:
        _shake_off(world, actor, request.hope)
    else:
        _keep_hoping(world, actor, request, hope, tried.action)


def _judge_failure(world: World, actor: Actor, made: Roll, source_level: int | None) -> None:
    if made.tn is None or made.natural is None or made.tn - made.total < world.game.settings.major_failure:
        return
    if _weak(actor, source_level):
        world.card.note("Only a plain failure, as the source is weak.")
    else:
        made.outcome = "major_failure"


def _shake_off(world: World, actor: Actor, name: str) -> None:
    bearing = _bearing(actor, name)
    for effect in bearing:
        effects.end(world, actor, effect)
    if bearing:
        world.card.say(f"{actor.name} shakes off {bold(bearing[0].name)}.")


def _keep_hoping(world: World, actor: Actor, request: Request, hope: Hope, action: int) -> None:
    """The count lives on the effect itself, so it ends when the effect does."""
    bearing = _bearing(actor, request.hope) or [effects.add(world, actor, Effect(name=checked_name(request.hope)))]
    for effect in bearing:
        effect.hope = hope
    bonus = signed(_hope_bonus(actor, hope.attempts, hope.source_level))
    world.card.say(f"The next save against {bearing[0].name} has {bold(bonus)} Hope.")
    if not request.ask and not request.mode:  # the GM's call has a Repeat button of its own
        world.card.offer(f"Repeat {bonus}", "again", action, style="main")


def _hope_unseen(world: World, actor: Actor, name: str, hope: Hope) -> None:
    bearing, hopes = _bearing(actor, name), unseen.kept_on(world, actor).hopes
    hopes[names.fold(name)] = SecretHope(hope=hope, effects=[effect.id for effect in bearing])
    for oldest in list(hopes)[:-MOST_EFFECTS]:
        del hopes[oldest]
    if hope.attempts:
        bonus = signed(_hope_bonus(actor, hope.attempts, hope.source_level))
        world.card.say(f"The next save against {name} has {bold(bonus)} Hope.")
    elif bearing:
        world.card.say(f"{actor.name} shakes off {bold(bearing[0].name)}.")
        world.card.note("To keep the secret, the sheet still shows it. /effect end takes it off.")


def hopes(actor: Actor) -> dict[str, int]:
    """Each effect that may be saved against again, and the bonus on the next try."""
    held = [(effect.name, effect.hope) for effect in actor.effects.values() if effect.hope]
    return {name: _hope_bonus(actor, hope.attempts, hope.source_level) for name, hope in held}
