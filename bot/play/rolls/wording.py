from rules.rolls.language.wording import TARGET as TARGET
from rules.rolls.language.wording import options_of as options_of
from rules.rolls.language.wording import read as read
