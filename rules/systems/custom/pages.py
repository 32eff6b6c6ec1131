"""What /rules says of a stat, a counter, a roll or a move."""

from rules.base.text import bold, code, listed, signed
from rules.content.declared import Band, Counter, DeclaredMove, DeclaredRoll, Marks, Stat
from rules.content.entry import Entry
from rules.content.shelves import Content
from rules.dice.detail import minus
from rules.state.actors import Character
from rules.systems.custom import sheet as sheets
from rules.systems.custom.rolls import rolling


def facts(content: Content, reader: Character | None, entry: Entry) -> list[str]:
    match entry:
        case Stat():
            own = reader and f"{reader.name} has {sheets.shown(entry, sheets.score(reader, entry))}."
            return [f"From {minus(entry.min)} to {minus(entry.max)}, starting at {minus(entry.usual)}.", own or ""]
        case Counter():
            return _counter(content, reader, entry)
        case DeclaredRoll():
            return _roll(content, entry, None)
        case DeclaredMove():
            return _roll(content, sheets.roll_of(content, entry), entry)
    return []


def _counter(content: Content, reader: Character | None, counter: Counter) -> list[str]:
    top = f"to {code(counter.max)}" if counter.max else "up"
    penalty = f"{bold(f'From {counter.penalty_at}')}: {sheets.penalty_in_words(counter)}"
    return [
        f"From {minus(counter.min)} {top}, starting at {code(counter.start or 0)}. /tracker changes it.",
        "" if counter.penalty_at is None else penalty,
        counter.full and f"{bold('When full')}: {counter.full}",
        f"{reader.name} has {sheets.level(content, reader, counter)} now." if reader else "",
    ]


def _roll(content: Content, roll: DeclaredRoll, move: DeclaredMove | None) -> list[str]:
    stat = content.stats.get((move and move.stat) or roll.stat or "")
    dice = [
        code(roll.dice),
        f"with {stat.name}" if stat else "",
        f"against {code(roll.against)}" if roll.against else "",
    ]
    lines = [
        f"{bold('Dice')}: {' '.join(filter(None, dice))}",
        f"{bold('At 0 or less')}: {code(roll.at_zero)}" if roll.at_zero else "",
        "" if roll.tn is None else f"{bold('Target number (TN)')}: {minus(roll.tn)}, unless you give another",
    ]
    for band in roll.outcomes:
        said = " ".join(filter(None, [rolling.words_for(band, move), _marks(band.marks)]))
        lines.append(f"{bold(band.name)} ({_when(band)}){': ' * bool(said)}{said}")
    if push := roll.push:
        kept = f" but for each {listed(map(str, push.keep), 'and')}" if push.keep else ""
        each = "" if push.for_each is None else f" That is for each die that ends on {push.for_each}."
        lines.append(f"{bold('Push')}: throw the dice again{kept}. {_marks(push.marks)}{each}".strip())
    return lines


def _when(band: Band) -> str:
    conditions = [
        band.up_to and f"up to {band.up_to}",
        band.faces and f"{band.faces.of} on {band.faces.count} or more dice",
        band.beats and f"beats {band.beats}",
        band.matched and "matched",
    ]
    return ", ".join(str(one) for one in conditions if one) or "otherwise"


def _marks(marks: Marks) -> str:
    return f"Marks {listed(f'{signed(amount)} {name}' for name, amount in marks.items())}." if marks else ""
