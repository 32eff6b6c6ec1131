import asyncio

import pytest

from bot.limiter import Limiter


class Full(Exception):
    pass


async def visit(limiter, key, served=None, name=None):
    async with limiter.turn(key):
        if served is not None:
            served.append(name)


async def test_one_key_goes_in_order_and_holds_up_no_other():
    limiter = Limiter(Full)
    served = []
    async with limiter.turn("a"):
        queue = [asyncio.create_task(visit(limiter, key, served, name)) for name, key in enumerate("aaab")]
        await queue[3]
        assert (served, limiter.total) == ([3], 4)
        queue[1].cancel()
    await asyncio.wait(queue)
    assert (served, limiter.total) == ([3, 0, 2], 0)


@pytest.mark.parametrize("limit", [{"most_per_key": 1}, {"longest_wait": 0.001}])
async def test_a_limit_on_one_key_refuses_only_that_key(limit):
    limiter = Limiter(Full, **limit)
    async with limiter.turn("a"):
        with pytest.raises(Full):
            await visit(limiter, "a")
        await visit(limiter, "b")
    await visit(limiter, "a")
    assert limiter.total == 0


async def test_the_limit_in_all_counts_every_key():
    limiter = Limiter(Full, most_in_all=2)
    async with limiter.turn("a"), limiter.turn("b"):
        with pytest.raises(Full):
            await visit(limiter, "c")


async def test_a_timeout_of_the_callers_own_is_not_taken_for_overload():
    with pytest.raises(TimeoutError):
        async with Limiter(Full, longest_wait=1).turn("a"):
            raise TimeoutError
