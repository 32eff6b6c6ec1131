"""`/chapter`."""

from bot.play.core.context import Context
from bot.play.core.journal import sight
from bot.play.core.registry import button, reads_much
from bot.play.history import log
from rules.actors import health
from rules.actors.protocol import Sheets
from rules.base.text import bold
from rules.campaign import chapters
from rules.state.actors import Character
from rules.state.events import Event
from rules.state.world import World


async def start(context: Context, title: str = "") -> None:
    context.require_gm("start a chapter")
    played = bool(chapters.each(context.world)) or await _has_play(context)
    context.do(_start, title, played)


async def _has_play(context: Context) -> bool:
    async for entry, body in log.newest_first(context):
        if not entry.undone and not body.secret and (body.rolls or any(e.kind == "fought" for e in body.events)):
            return True
    return False


def _start(context: Context, title: str, played: bool) -> None:
    world, card = context.world, context.card
    number = chapters.start(world, title, played=played)
    world.events += _standing(world)
    card.say(f"{bold(chapters.heading(world, number))} begins")
    card.tone = "great"
    if number > 1:
        card.offer(f"Recap chapter {number - 1}", "recap", number - 1)


def _standing(world: World) -> list[Event]:
    def facts(character: Character) -> str:
        return " · ".join(filter(None, [health.state(world, character), Sheets.of(world).summary(world, character)]))

    return [Event(kind="stood", who=character.name, what=facts(character)) for character in world.whole_party]


@button("recap")
@reads_much
async def recap(context: Context, number: int | str | None = None) -> None:
    """It holds only what everyone here may see, whoever asks."""
    world, card = context.world, context.card
    wanted = int(number or chapters.count(world))
    card.title = chapters.heading(world, wanted)
    story = chapters.Recap({character.name for character in world.records.each("character", Character)})
    standing = _standing(world) if wanted == chapters.count(world) else []
    async for entry, body, chapter in log.by_chapter(context):
        if chapter < wanted:
            break
        if entry.undone:
            continue
        if chapter == wanted + 1:
            standing = [event for event in body.events if event.kind == "stood"] or standing
        elif chapter == wanted and (visible := sight(entry, body, context.onlookers)).whole:
            story.add(body.events, visible.rolls)
    story.tell(card)
    card.sections.append(("The party", "\n".join(f"{bold(event.who)}: {event.what}" for event in standing)))
