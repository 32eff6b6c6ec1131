"""Buttons, menus and forms.

Each one's id holds its verb, its game and its arguments, so all of them outlive a restart. They are routed here
and not as `DynamicItem`s, because discord.py silently drops a press whose button has left its message.
"""

from collections.abc import Iterator
from typing import Any

import discord
from discord.ext import commands

from bot.play.core.messages import Reply
from bot.play.core.registry import BUTTONS, anywhere, reads, register_buttons
from bot.play.games import restoring
from cogs.ui import imports, posts, render
from cogs.ui.callers import caller_of
from cogs.ui.dispatcher import dispatcher_of
from rules.base.errors import Refusal

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_OF_NO_GAME = ("xcard",)


def _typed(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for part in components:
        if "value" in part:
            yield part["custom_id"], part["value"] or ""
        yield from _typed([*part.get("components", ()), *filter(None, [part.get("component")])])


@anywhere
@reads
def _unknown(*_: object, **__: object) -> None:
    raise Refusal("That button comes from a newer release of the bot. Use the command instead.")


class Buttons(commands.Cog):
    def __init__(self) -> None:
        register_buttons()
        self._held: set[tuple[int, str]] = set()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _ROUTED:
            return
        data: dict[str, Any] = dict(interaction.data or {})
        verb, game, *args = render.parts_of(data["custom_id"])
        dispatcher, caller = dispatcher_of(interaction), caller_of(interaction, 0 if verb in _OF_NO_GAME else int(game))
        args, blanks = [*args, *data.get("values", ())], dict(_typed(data.get("components", [])))
        if verb in posts.PRESSES:
            await posts.PRESSES[verb](interaction, caller, *args, **blanks)
            return

        async def work() -> Reply:
            # Where a second press would be a legal action too, only its timing shows it to be a double tap.
            press = (caller.user, data["custom_id"])
            if press in self._held:
                raise Refusal("That was a double press, so it counts once.")
            self._held.add(press)
            try:
                if verb == restoring.CONFIRM:
                    return await imports.confirmed(interaction, caller, *args)
                return await dispatcher.act(caller, BUTTONS.get(verb, _unknown), *args, **blanks)
            finally:
                self._held.remove(press)

        await dispatcher.serve(interaction, caller, f"[{verb}]", work)
