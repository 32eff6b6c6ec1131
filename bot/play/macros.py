"""Saved rolls. Personal ones follow their user everywhere, and shared ones belong to a game."""

from bot.play.marks import anywhere, reads
from bot.play.sitting import Sitting
from rules import dice, names
from rules.card import Choice
from rules.errors import Refusal
from rules.model import checked_name
from rules.state.game import MOST_MACROS
from rules.text import bold, code, listed, shortened

LONGEST_DICE = 400  # leaves room for the name, which is rolled as the comment
OWN_ACTIONS_READ = 1000
LONGEST_LISTED = 60  # characters of one roll
LONGEST_LIST = 3000  # characters that are sure to fit on a card


async def own_rolls(sitting: Sitting) -> dict[str, str]:
    """Read on the game's connection: callers who each waited for a second one could use up the pool."""
    return await (sitting.transaction if sitting.caller.place else sitting.store).macros(sitting.caller.user)


async def saved_rolls(sitting: Sitting) -> dict[str, str]:
    """The caller's own, then the game's shared ones."""
    own = await own_rolls(sitting)
    taken = set(map(names.fold, own))
    return own | {name: text for name, text in sitting.world.game.macros.items() if names.fold(name) not in taken}


async def rollable(sitting: Sitting) -> list[Choice]:
    return [Choice(f"{name}: {text}", name) for name, text in (await saved_rolls(sitting)).items()]


@anywhere
async def save(sitting: Sitting, name: str, text: str, shared: bool) -> None:
    name = _checked(sitting, name, text)
    saved = _shared(sitting) if shared else await own_rolls(sitting)
    old = names.exactly(name, ((known, known) for known in saved))
    if not old and len(saved) >= MOST_MACROS:
        whose = "A game" if shared else "One person"
        raise Refusal(f"{whose} can keep {MOST_MACROS} saved rolls. Make room with /macro delete.")
    how = "for everyone in this game" if shared else "for you, wherever you roll"
    sitting.card.say(f"Saved {bold(name)} {how}: {code(text)}", f"Roll it with {code(f'/roll {name}')}.")
    if old:
        sitting.card.note(f"It replaces {code(saved[old])}.")
    if shared:
        if old:
            await _require_sharer(sitting, old)
            del saved[old]
        saved[name] = text
        sitting.summary = _sharing(name, text)
        return

    async def keep() -> None:
        await sitting.store.save_macro(sitting.caller.user, name, text)
        if old and old != name:
            await sitting.store.delete_macro(sitting.caller.user, old)

    sitting.afterwards = keep


def _checked(sitting: Sitting, name: str, text: str) -> str:
    name = checked_name(name)
    try:
        dice.parse(name)
    except dice.DiceError:
        pass
    else:
        raise Refusal(f"/roll would read “{name}” as dice. Choose a name that starts with a word, such as volley.")
    if len(text) > LONGEST_DICE:
        raise Refusal(f"A saved roll can be at most {LONGEST_DICE} characters long.")
    script, actor = dice.parse(text), sitting.active
    held = sitting.world.system.values(actor) if actor else {}
    if actor and (missing := sorted(f"@{key}" for key in script.names if key not in held)):
        sitting.card.note(f"{actor.name}'s sheet has no {listed(missing, 'or')}, so it will not roll for them.")
    return name


def _shared(sitting: Sitting) -> dict[str, str]:
    if not sitting.game_id:
        raise Refusal("A shared roll belongs to a server's game, and there is none here. Leave shared out.")
    return sitting.world.game.macros


def _sharing(name: str, text: str) -> str:
    """Stored, and matched by `_require_sharer`: rewording it would lock people out of the rolls that they shared."""
    return shortened(f"Shared the saved roll {name}: {text}", 200)


async def _require_sharer(sitting: Sitting, name: str) -> None:
    """The journal knows who shared it, so the game need not keep their id."""
    game = sitting.world.game
    if sitting.is_gm or (sitting.caller.manages and not game.gms):
        return
    own = await sitting.transaction.entries(limit=OWN_ACTIONS_READ, user=sitting.caller.user)
    if not any(entry.summary == _sharing(name, game.macros[name]) and not entry.undone for entry in own):
        raise Refusal(
            f"Only the GM, or whoever shared {name}, can change it. A personal roll of that name comes first for you."
        )


@anywhere
async def delete(sitting: Sitting, typed: str, shared: bool | None) -> None:
    """Of two with one name the personal one goes, unless `shared` says otherwise."""
    own = {} if shared else await own_rolls(sitting)
    common = {} if shared is False else sitting.world.game.macros
    if not (own or common):
        raise Refusal("There is no such saved roll here. Make one with /macro save.")
    taken = set(map(names.fold, own))
    name = names.pick(typed, [*own, *(name for name in common if names.fold(name) not in taken)], "saved roll")
    if name in own:
        sitting.card.say(f"Deleted your saved roll {bold(name)}: {code(own[name])}")
        sitting.afterwards = lambda: sitting.store.delete_macro(sitting.caller.user, name)
    else:
        await _require_sharer(sitting, name)
        sitting.card.say(f"Deleted the shared roll {bold(name)}: {code(common.pop(name))}")


@anywhere
@reads
async def show(sitting: Sitting) -> None:
    card = sitting.card
    own, common = await own_rolls(sitting), sitting.world.game.macros
    if not (own or common):
        card.say(f"No saved rolls yet. Try {code('/macro save name:volley dice:1d20+@attack')}.")
        return
    card.title = "Saved rolls"
    groups = {heading: saved for heading, saved in (("Yours", own), ("Shared in this game", common)) if saved}
    for heading, saved in groups.items():
        lines = [f"{bold(name)}: {code(shortened(text, LONGEST_LISTED))}" for name, text in saved.items()]
        card.sections.append((f"{heading} ({len(saved)} of {MOST_MACROS})", "\n".join(lines)))
    whole = [f"{name}: {text}" for saved in groups.values() for name, text in saved.items()]
    if sum(map(len, whole)) > LONGEST_LIST or any(len(t) > LONGEST_LISTED for t in (*own.values(), *common.values())):
        card.files["saved-rolls.txt"] = "\n".join([*whole, ""]).encode()
        card.note("The file has them all in full.")


async def saved_names(sitting: Sitting) -> list[Choice]:
    own = await own_rolls(sitting)
    return [
        *(Choice(f"{name}: {text}", name) for name, text in own.items()),
        *(Choice(f"{name} (shared): {text}", name) for name, text in sitting.world.game.macros.items()),
    ]
