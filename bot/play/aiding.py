"""`/aid` and `/accost`: a check that shifts someone else's next one."""

from bot.play import acting
from bot.play.sitting import Sitting
from rules.requests import Request


def aid(sitting: Sitting, deed: str, who: str, request: Request, as_: str = "", rolled: str = "") -> None:
    """`deed` is aid or accost."""
    sitting.needs(deed)
    request.option, request.targets, request.tn = deed, sitting.world.find(who).name, ""
    acting.act(sitting, request, as_, rolled)
