"""The manual's way to back up and restore PostgreSQL."""

import asyncio
import shlex

from tests.docs.pages import ROOT, shell_lines
from tests.store.samples import count, increment, opened, postgres_only


async def run(program, url, folder):
    (line,) = (line for line in shell_lines(ROOT / "docs/hosting.md") if line.startswith(f"{program} "))
    words = shlex.split(line.replace("postgresql://user:password@host/name", url.replace("+asyncpg", "")))
    assert await (await asyncio.create_subprocess_exec(*words, cwd=folder)).wait() == 0


@postgres_only
async def test_a_dump_is_restored_over_what_was_played_since(database_url, tmp_path):
    async with opened(database_url) as store:
        await increment(store)
        await run("pg_dump", database_url, tmp_path)
        await increment(store)
    await run("pg_restore", database_url, tmp_path)
    async with opened(database_url) as store:
        assert await count(store) == 1
        await increment(store)
        assert await count(store) == 2
