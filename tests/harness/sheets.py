"""Character files to upload."""


def hero(name, role, level, *abilities, attack=None, gear=()):
    """An Adventure and Intrigue character of one role. Levels not put into Attack go to Defense."""
    if attack is None:
        attack = level
    return {
        "system": "intrigue",
        "name": name,
        "roles": {role: level},
        "attack": attack,
        "defense": level - attack,
        "abilities": list(abilities),
        "gear": list(gear),
    }
