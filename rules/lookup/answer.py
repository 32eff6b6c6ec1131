"""The card for a lookup: one entry with its namesakes, a list to choose from, or the index."""

import re

from rules.base import names
from rules.base.card import Choice, Menu
from rules.base.errors import Refusal
from rules.base.text import bold, code, listed, shortened
from rules.lookup import abilities, pages, search
from rules.lookup.search import Page
from rules.state.actors import Character
from rules.state.world import World

MOST_LISTED = 8
LONGEST_EXCERPT = 140
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


def every_page(world: World, reader: Character | None) -> list[Page]:
    game = abilities.AbilityPages.find(world)
    own = game.own_abilities(world, reader) if game else []
    return [*search.pages_of(world.content), *(Page("ability", ability, ability.name) for ability in own)]


def look_up(world: World, reader: Character | None, typed: str) -> None:
    if not typed:
        _index(world)
        return
    everything = every_page(world, reader)
    exact = search.named(typed, everything)
    if _list_shelf(world, typed) or exact:
        _show(world, reader, exact)
        return
    best, others = search.closest(typed, everything)
    if not best:
        near = names.nearest(typed, (page.entry.name for page in everything))
        hint = f"Did you mean {listed(near, 'or')}?" if near else "/rules with no topic lists what there is."
        raise Refusal(f"{world.system.title} has nothing on “{shortened(typed, 60)}”. {hint}")
    if len({names.fold(page.entry.name) for page in best}) > 1:
        _choose(world, typed, best + others)
        return
    _show(world, reader, best)
    world.card.footer.append(f"The closest match for “{shortened(typed, 60)}”")
    if others:
        world.card.note(f"See also: {listed(page.title for page in others)}")
        _offer(world, "Read another", others)


def _show(world: World, reader: Character | None, found: list[Page]) -> None:
    card = world.card
    for page in found:
        lines = pages.write(world, reader, page.entry)
        if found[1:]:
            card.sections.append((label(page), "\n".join(lines)))
        else:
            card.say(*lines)
        card.title = page.entry.name if found[1:] else label(page)


def label(page: Page) -> str:
    return f"{page.title} ({page.kind})" if page.title == page.entry.name else page.title


def _choose(world: World, typed: str, found: list[Page]) -> None:
    card = world.card
    card.title = f"{len(found)} entries fit “{shortened(typed, 60)}”"
    card.say(*(f"{bold(label(page))}: {_excerpt(page, typed)}".removesuffix(": ") for page in found[:MOST_LISTED]))
    if rest := found[MOST_LISTED:]:
        card.say(f"Also: {listed((page.title for page in rest), most=40)}")
    _offer(world, "Read one", found)


def _excerpt(page: Page, typed: str) -> str:
    """The sentence that holds the words, or else the first."""
    sentences = [sentence for passage in page.passages for sentence in _SENTENCE_END.split(passage)]
    wanted = search.sought(typed)
    telling = [] if wanted <= page.name_stems else [line for line in sentences if wanted & search.stems(line)]
    sentence = next(iter(telling + sentences), "").replace("`", "")
    return shortened(pages.worded(sentence), LONGEST_EXCERPT)


def _offer(world: World, prompt: str, found: list[Page]) -> None:
    choices = [Choice(page.title, page.title, page.kind) for page in found]
    world.card.menus.append(Menu(prompt, "rules", (), choices))


def _list_shelf(world: World, typed: str) -> bool:
    """Every entry of a kind, if that is what was typed."""
    for heading, shelf in search.shelves(world.content).items():
        if names.fold(heading) == names.fold(typed) and shelf.names():
            world.card.title = heading
            world.card.sections.append((f"All {heading.lower()}", _catalogue(shelf.names())))
            return True
    return False


def _catalogue(titles: list[str]) -> str:
    return ", ".join(sorted(set(titles), key=names.fold))


def _index(world: World) -> None:
    card = world.card
    card.title = world.system.title
    card.say(f"Look up any of these with {code('/rules topic')}. A word from its text will do too.")
    stocked = {heading: titles for heading, shelf in search.shelves(world.content).items() if (titles := shelf.names())}
    for heading, titles in stocked.items():
        shown = _catalogue(titles) if heading == "Rules" else listed(titles, most=MOST_LISTED)
        card.sections.append((f"{heading} ({len(titles)})", shown))
    card.menus.append(Menu("List all of one kind", "rules", (), [Choice(heading, heading) for heading in stocked]))
