"""The book's 180 listings. `!` marks "as an action", and `~` one that touches no number."""

from dataclasses import dataclass

_LISTS = {
    "Cleric": """
        Augury!~, Blessing!, Bounty!~, Brew Potion, Charismatic, Command!~, Divine Judgment, Heal!, Inspire,
        Protection from the Unholy~, Raise Dead, Rite!~, Sanctuary!, Turn Undead!~, Wise
    """,
    "Cleric/Druid": """
        Animal Friendship~, Beast Shape~, Call Lightning, Entangle, Nature Lore~, Neutralize Poison,
        Pass Without Trace, Speak with Animals or Plants~, Weather Rite~, Wilderness Instinct
    """,
    "Fighter": """
        All-Out Assault, Battle Fury, Combat Reflexes, Evasion, Intimidate~, Petition the Crown~, Rally,
        Strike to Kill, Tactics, Shake It Off, Strong, Dextrous, Tough, Charismatic, Inspire, Shield Ally,
        Courtly Grace, Defensive Riding
    """,
    "Fighter/Barbarian": """
        Danger Sense, Endurance, Fearless, Rage, Savage Blow, Wilderness Instinct
    """,
    "Fighter/Monk": """
        Deflect Missiles, Flurry of Blows, Iron Body, Ki Strike, Leap of the Clouds, Meditation~, Purity of Body,
        Stunning Blows, Still Mind, Step of the Wind~
    """,
    "Fighter/Paladin": """
        Divine Sense~, Divine Smite, Lay On Hands!, Oath, Protection from the Unholy~, Sacred Mount, Turn Undead!~,
        Vow
    """,
    "Fighter/Ranger": """
        Animal Companion, Heal, Hunter's Mark, Nature Lore~, Neutralize Poison, Pass Without Trace, Sneak Attack,
        Wilderness Instinct
    """,
    "Magic-User": """
        Alter Memories!~, Animate Dead!, Animate!, Apport!~, Armor!, Astral Travel!, Banish!~, Barrier!, Blink!~,
        Body Swap!~, Brew Potion, Channeling~, Charm!, Clairvoyance!~, Confuse!, Conjure~, Deadly Blast!,
        Detect Magic!~, Dimensional Portal!~, Disease!, Dispel Magic!, Drain Lifeforce!, Duplication Casting,
        Enchant Armor, Enchant Item, Enchant Weapon, Familiar, Fluid Form!~, Fly!~, Glamour~, Haste!, Hedge Step~,
        Illuminate!, Illusion!~, Inspire, Intelligent, Invisibility!~, Mind Probe~, Open and Shut~, Paralyze,
        Polymorph!~, Recharge Magic!, Regeneration, Reincarnation, Sage Advice~, Shapechange!~, Shield, Shroud!,
        Sleep!, Steal Senses!, Stun!, Suggestion~, Summoning!, Suspended Animation!, Telekinesis~,
        Telekinetic Barrage!, Telekinetic Disarm!~, Telekinetic Strike!, Telepathy~, Teleport!~, Turn to Stone,
        Unleash Chaos!, Wall Crawling~, Ward~, Weather Control~, Webbing!, Wise, Wizard Lock!~
    """,
    "Magic-User/Sorcerer": """
        Elemental Resistance, Metamagic, Wild Surge
    """,
    "Magic-User/Warlock": """
        Eldritch Blast, Forbidden Bargain~, Hex, Invoke Patron~, Mask of Many Faces~, Pact Boon, Witchsight~, Curse
    """,
    "Rogue": """
        Acrobatics, Burst of Speed~, Charismatic, Deception, Dextrous, Disguise, Evasion, Intelligent,
        Read Languages, Sneak Attack, Spot Details~, Stealth, Thieves' Cant~, Thieving
    """,
    "Rogue/Assassin": """
        Poison Use, Silent Kills~, Set Trap!
    """,
    "Rogue/Bard": """
        Inspire, Charm Audience!, Countercharm, Cutting Words, Heroic Song, Lore~, Song of Rest, Suggestion~,
        Vicious Mockery
    """,
}


@dataclass(frozen=True)
class Entry:
    role: str
    name: str
    action: bool
    numeric: bool


ENTRIES = [
    Entry(title.split("/")[0], listing.strip().rstrip("!~"), "!" in listing, "~" not in listing)
    for title, listings in _LISTS.items()
    for listing in listings.split(",")
]
ROLES = ["Cleric", "Fighter", "Magic-User", "Rogue"]


def names_in(role):
    return list(dict.fromkeys(entry.name for entry in ENTRIES if entry.role == role))
