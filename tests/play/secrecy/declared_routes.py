"""The routes of a game that a file declares. `routes.py` says what a route is.

A pool cannot take a bonus of thousands, so a result is marked by the name and the words of its outcome.
"""

import json
import tomllib
from contextlib import asynccontextmanager

from tests.play.secrecy import looks
from tests.play.secrecy.routes import entitled_to, fight_titan, hidden_npc_in_a_fight
from tests.rules.custom.packs import GAMES

ROUTES = [hidden_npc_in_a_fight]


def route(plant):
    ROUTES.append(plant)
    return plant


def _game(plot):
    return tomllib.loads(GAMES[plot.watch.system])


def _stat(plot):
    return plot.draw([*_game(plot)["stat"]])


async def _move(plot, *entitled, local=False):
    """A new move with the game's own dice, marks and Push. No look asks for its page, which anyone may read."""
    game, word = _game(plot), plot.word(plot.gm, *entitled, local=local)
    roll, name = game["roll"][game["game"]["roll"]], f"ploy {word[-2:]}"
    outcomes = [outcome | {"name": f"{word} {place}"} for place, outcome in enumerate(roll["outcomes"])]
    move = {
        "name": name,
        "roll": f"dice-{word[-2:]}",
        "stat": _stat(plot),
        "results": {outcome["name"]: f"So {word}." for outcome in outcomes},
    }
    roll |= {"outcomes": outcomes} | ({"tn": 2} if "TN" in str(outcomes) else {})
    plot.watch.pack += f"roll.{move['roll']} = {_as_toml(roll)}\nmove.ploy-{word[-2:]} = {_as_toml(move)}\n"
    added = await plot.do(plot.gm, "/homebrew add", file=plot.watch.pack.encode())
    assert "Homebrew Ploys is" in added, added
    return name


def _as_toml(table):
    return json.dumps(table, separators=(", ", " = "))


@asynccontextmanager
async def _all_pressed(plot, room=None):
    """Whoever can see a button that comes of it presses that."""
    room = room or plot.room
    earlier = {message.id for message in plot.table.messages(room)}
    yield
    await looks.press_everything(plot.watch, room, earlier)


def _secrecy(plot):
    secret = plot.draw(["gm", "blind"])
    return secret, entitled_to(plot, plot.player, secret)


def _private_room(plot):
    return plot.draw([room for room in plot.watch.rooms[2:] if plot.player.can_enter(room)])


async def _hidden_npc(plot):
    name = plot.word(plot.gm)
    await plot.do(plot.gm, "/npc add", name=name, hp=50, hidden=True)
    return name


@route
async def secret_move(plot):
    secret, entitled = _secrecy(plot)
    move = await _move(plot, *entitled)
    async with _all_pressed(plot):
        await plot.do(plot.player, plot.draw(["/check", "/save"]), what=move, secret=secret)


@route
async def secret_check_of_a_stat(plot):
    """With none named, it has a button for each or is refused. One that makes a mark is the GM's to see."""
    secret = plot.draw(["me", "gm", "blind"])
    word, stat = plot.word(plot.gm, *entitled_to(plot, plot.player, secret)), _stat(plot)
    async with _all_pressed(plot):
        await plot.do(plot.player, "/check", what=word, secret=secret)
        await plot.do(plot.player, "/roll", dice=f"check {stat} {word} secret:{secret}")


@route
async def secret_attack(plot):
    secret, entitled = _secrecy(plot)
    move = await _move(plot, *entitled)
    async with _all_pressed(plot):
        await plot.do(plot.player, "/attack", target="Titan", weapon=move, damage="1", secret=secret)


@route
async def move_in_a_private_room(plot):
    room = _private_room(plot)
    move = await _move(plot, *plot.watch.inside(room))
    async with _all_pressed(plot, room):
        await plot.do(plot.player, "/roll", dice=move, channel=room)


@route
async def call_for_a_move_in_a_private_room(plot):
    """It is answered from afar, and so the buttons at the table are pressed."""
    room, table = _private_room(plot), plot.table.channel
    move = await _move(plot, *plot.watch.inside(room))
    async with _all_pressed(plot, room), _all_pressed(plot, table):
        await plot.do(plot.gm, "/ask", what=move, who=plot.character, channel=room)
        await plot.do(plot.player, "/todo", channel=table)


@route
async def secret_move_in_a_post(plot):
    secret, entitled = _secrecy(plot)
    move = await _move(plot, *entitled)
    async with _all_pressed(plot):
        await plot.do(plot.player, "/say", text=f"I wait [[1d4]] and try [[{move}, secret:{secret}]]")


@route
async def secret_ask_for_a_move(plot):
    secret, entitled = _secrecy(plot)
    move = await _move(plot, *entitled)
    async with _all_pressed(plot):
        kind, who = plot.draw(["check", "save"]), "party" if secret == "blind" else plot.character
        ask = await plot.do(plot.gm, "/ask", what=move, kind=kind, who=who, secret=secret)
        await plot.press(plot.player, "Roll", ask.posts[0])  # or whoever borrows the character might be its roller


@route
async def secret_contest(plot):
    secret, entitled = _secrecy(plot)
    move = await _move(plot, *entitled)
    async with _all_pressed(plot):
        await plot.do(plot.player, "/contest", against="Titan", what=move, secret=secret)


@route
async def secret_order_for_a_move(plot):
    move = await _move(plot, plot.player)
    await plot.do(plot.player, "/orders", action=f"{move}, secret")
    async with _all_pressed(plot, plot.table.channel):
        await fight_titan(plot, plot.table.channel, turns=2)


@route
async def move_against_a_hidden_number(plot):
    move = await _move(plot, plot.player, local=True)
    if "TN" in str(_game(plot)["roll"]):
        await plot.do(plot.gm, "/npc edit", name="Titan", tn=plot.small_number(plot.gm))
    async with _all_pressed(plot):
        await plot.do(plot.player, "/odds", dice=move, against="Titan")
        await plot.do(plot.player, "/check", what=move, against="Titan")
    await plot.do(plot.gm, "/npc edit", name="Titan", tn=2)


@route
async def foes_move(plot):
    move = await _move(plot)
    async with _all_pressed(plot):
        await plot.do(plot.gm, "/check", what=move, as_=plot.draw(["Titan", await _hidden_npc(plot)]))


@route
async def move_against_a_hidden_npc(plot):
    move, name = await _move(plot), await _hidden_npc(plot)
    async with _all_pressed(plot):
        await plot.do(plot.gm, "/attack", as_=plot.character, target=name, weapon=move, damage="1", secret="blind")
        await plot.do(plot.player, "/check", what=move, against="zqx")
