"""Who is there, and story time for all or some of them."""

from bot.play.core.context import Context
from rules.actors import endings, story_time
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import agreeing, bold, listed
from rules.content import durations
from rules.fights import moves
from rules.state.actors import Character


def away(context: Context, who: str, back: bool) -> None:
    world, card = context.world, context.card
    everyone = back and context.is_gm and who.casefold() in ("party", "the party")
    named = world.whole_party if everyone else context.subjects(who)
    characters = [actor for actor in named if isinstance(actor, Character)]
    if len(characters) < len(named):
        raise Refusal("Only a character can be away. /init remove takes an NPC out of a fight.")
    changing = [character for character in characters if character.away == back]
    if not changing:
        state = "here" if back else "away already. /away back:True ends that"
        raise Refusal(f"{agreeing((c.name for c in characters), 'is', 'are') if characters else 'Nobody is'} {state}.")
    card.say(f"{agreeing((bold(c.name) for c in changing), 'is', 'are')} {'back' if back else 'away'}")
    for character in changing:
        character.away = not back
        if not back:
            moves.stand_in(world, character)
    if not back:
        card.note("Left out of party, and never waited for in a fight, until they act or use /away back:True.")
    card.tone = "quiet"


def pass_time(context: Context, duration: str, who: str = "") -> None:
    context.require_gm("move the story clock")
    world, card = context.world, context.card
    named = world.find_all(who) if who else []
    rounds = endings.length(world, duration)
    whom = f" for {listed(actor.name for actor in named)}" if named else ""
    card.say(f"Time passes{whom}: {bold(durations.spoken(rounds))}")
    if named:
        story_time.pass_for_some(world, named, rounds)
    else:
        story_time.pass_for_all(world, rounds)
        story_time.end_scene(world, world.actors)
    if not named or story_time.is_whole_party(world, named):
        world.game.clock += rounds if named else 0
        card.footer.append(f"Story time so far: {durations.spoken(world.game.clock)}")
    else:
        card.footer.append("The story clock stays where it is")
    idle = [actor for actor in named or world.party if not world.fight_of(actor)]
    if world.has(Feature.REST) and rounds >= durations.HOUR and idle:
        story_time.note_lull(world, idle, rounds)
        card.offer("Rest", "rested", world.action, style="main")
