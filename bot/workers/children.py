"""A child process that takes one request on stdin and gives one answer on stdout."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

Child = asyncio.subprocess.Process


@asynccontextmanager
async def started(command: Sequence[str]) -> AsyncIterator[Child]:
    """It is killed at the end, if it still runs."""
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe, env=_environment())
    try:
        yield child
    finally:
        await stop(child)


async def answer(child: Child, request: bytes, seconds: float) -> bytes:
    """Raises TimeoutError, or RuntimeError if the child fails."""
    async with asyncio.timeout(seconds):
        said, complaint = await child.communicate(request)
    if child.returncode:
        raise RuntimeError(f"The child process exited with {child.returncode}: {complaint.decode(errors='replace')}")
    return said


async def stop(child: Child) -> None:
    if child.returncode is None:
        with suppress(ProcessLookupError):
            child.kill()
    await child.wait()


def _environment() -> dict[str, str]:
    """The child needs no secrets, and must import this copy of the bot however that was launched."""
    kept = {name: value for name, value in os.environ.items() if name not in ("DISCORD_TOKEN", "DATABASE_URL")}
    paths = [str(Path(__file__).parents[2]), kept.get("PYTHONPATH", "")]
    return kept | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
