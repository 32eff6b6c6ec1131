"""What every entry of a pack has."""

from pydantic import Field

from rules.base.model import Model, Name, Prose
from rules.content.parts import Names


class Entry(Model):
    id: str = ""
    name: Name
    aliases: Names = Field([])
    text: Prose = ""
    ruling: Prose = ""  # how the bot reads an unclear rule
    house_rule: Prose = ""  # what it does where the book gives no answer
