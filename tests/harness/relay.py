"""A database server that can go away."""

import asyncio
from contextlib import asynccontextmanager, closing, suppress

from sqlalchemy import make_url


class Relay:
    """A network path to the test server that can be cut."""

    def __init__(self, url):
        self._target, self._port, self._writers = make_url(url), 0, []
        self._losing = None
        self.lost = 0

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

    def lose(self, marker, *, answer, then=lambda: None):
        """Cut the next connection on which these bytes come: from the server if `answer`, or else from the client."""
        self._losing = (marker, answer, then)

    async def _join(self, reader, writer):
        with suppress(ConnectionError), closing(writer):
            far_reader, far_writer = await asyncio.open_connection(self._target.host, self._target.port or 5432)
            self._writers += [writer, far_writer]
            await asyncio.gather(self._pipe(reader, far_writer, False), self._pipe(far_reader, writer, True))

    async def _pipe(self, reader, writer, answers):
        while data := await reader.read(1 << 16):
            marker, answer, then = self._losing or (b"", None, None)
            if answer == answers and marker in data:
                self._losing = None
                self.lost += 1
                then()
                break
            writer.write(data)
        writer.close()
