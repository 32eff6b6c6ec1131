import asyncio
import io
import sys

import pytest
from PIL import Image, ImageColor

from bot.workers import charts
from bot.workers.odds_worker import OddsWorker
from rules import dice
from rules.base.errors import Refusal
from rules.base.text import plain
from rules.dice.chances.fairness import Tally
from rules.dice.chances.odds import odds
from rules.rolls.modifiers import Stacking
from rules.rolls.sheet_odds import Wager

STUCK = (sys.executable, "-c", "import time; time.sleep(600)")


def colors(png):
    return {color for _, color in Image.open(io.BytesIO(png)).getcolors(1 << 20)}


@pytest.fixture
def children(monkeypatch):
    """A queue of the processes that a worker starts."""
    started, start = asyncio.Queue(), asyncio.create_subprocess_exec

    async def record(*command, **options):
        child = await start(*command, **options)
        started.put_nowait(child)
        return child

    monkeypatch.setattr(asyncio, "create_subprocess_exec", record)
    return started


async def test_each_job_comes_back_with_a_chart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    worker = OddsWorker(deadline=120)
    pool, attack, faces = await asyncio.gather(
        worker.dice("4d6kh3+@str", {"str": 2}, tn=20),
        worker.d20("Attack", Wager(modifiers=[], stacking=Stacking(), tn=30, naturals=True)),
        worker.faces(Tally(2, (52, 48))),
    )
    assert plain(pool.headline) == "1.62% to roll 20 or more"
    assert plain(attack.headline).startswith("5% to succeed")
    assert "Looks fair" in faces.headline
    assert all(ImageColor.getrgb(charts.PASSING) in colors(report.png) for report in (pool, attack, faces))


async def test_a_refusal_crosses_from_the_child():
    with pytest.raises(Refusal, match="zero"):
        await OddsWorker(deadline=120).dice("1/0")


async def test_words_start_no_process(children):
    with pytest.raises(dice.NotDice):
        await OddsWorker().dice("stealth")
    assert children.empty()


async def test_the_deadline_kills_the_child(children):
    with pytest.raises(Refusal, match="too long"):
        await OddsWorker(deadline=0.01, command=STUCK).dice("d6")
    assert children.get_nowait().returncode is not None


async def test_cancelling_kills_the_child(children):
    job = asyncio.create_task(OddsWorker(command=STUCK).dice("d6"))
    child = await children.get()
    job.cancel()
    with pytest.raises(asyncio.CancelledError):
        await job
    assert child.returncode is not None


async def test_a_full_queue_is_busy_and_closing_empties_it(children):
    worker = OddsWorker(at_once=1, most_waiting=1, command=STUCK)
    jobs = [asyncio.create_task(worker.dice("d6")) for _ in range(2)]
    child = await children.get()
    with pytest.raises(Refusal, match="busy"):
        await worker.dice("d6")
    await worker.close()
    assert all("restarting" in str(ended) for ended in await asyncio.gather(*jobs, return_exceptions=True))
    assert child.returncode is not None and children.empty()


async def test_a_crash_is_an_error_and_not_a_refusal():
    with pytest.raises(RuntimeError, match="broken"):
        await OddsWorker(command=(sys.executable, "-c", "raise SystemExit('broken')")).dice("d6")


@pytest.mark.parametrize("text", ["5", "d2*999999999999", "-3d6!", "d1000 < 0", "d6 [" + "火" * 300 + "]"])
def test_any_shape_of_odds_draws_its_bars(text):
    drawn = colors(charts.odds_chart(odds(dice.parse(text)), text))
    assert drawn & {ImageColor.getrgb(charts.BAR), ImageColor.getrgb(charts.FAILING)}
