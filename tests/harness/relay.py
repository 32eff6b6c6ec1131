"""A database server that can go away."""

import asyncio
from contextlib import asynccontextmanager, suppress

from sqlalchemy import make_url


class Relay:
    """A network path to the test server that can be cut."""

    def __init__(self, url):
        self._target, self._port, self._writers = make_url(url), 0, []

    @property
    def url(self):
        return self._target.set(host="127.0.0.1", port=self._port).render_as_string(hide_password=False)

    @asynccontextmanager
    async def up(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", self._port)
        self._port = self._server.sockets[0].getsockname()[1]
        try:
            yield
        finally:
            self.cut()

    def cut(self):
        self._server.close()
        for writer in self._writers:
            writer.transport.abort()

    async def _join(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection(self._target.host, self._target.port or 5432)
        self._writers += [writer, far_writer]
        with suppress(ConnectionError):
            await asyncio.gather(self._pipe(reader, far_writer), self._pipe(far_reader, writer))

    async def _pipe(self, reader, writer):
        while data := await reader.read(1 << 16):
            writer.write(data)
        writer.close()
