"""URLs as providers hand them out, against a real server with TLS and a real PgBouncer."""

import asyncio
import os

import pytest

from bot.store import Place, Store, Unavailable, Unusable
from bot.store.backends import engines, postgres
from bot.store.upkeep.copying import copy_database
from tests.harness.hosted import PASSWORD, Hosted
from tests.harness.relay import Relay
from tests.store.samples import CHANNEL, GUILD, HERE, count, increment, opened

pytestmark = pytest.mark.skipif(not os.environ.get("HOSTED_TESTS"), reason="needs HOSTED_TESTS=1")


@pytest.fixture(scope="module")
def hosted():
    with Hosted.running() as running:
        yield running


@pytest.fixture(scope="module")
def shared(hosted):
    return hosted.new_database()


async def refusal(url):
    with pytest.raises(Unusable) as refused:
        await Store.open(url)
    line = str(refused.value)
    assert "\n" not in line and PASSWORD not in line
    return line


@pytest.mark.parametrize(
    ("options", "pooled"),
    [
        ("", False),
        ("sslmode=require&channel_binding=prefer&connect_timeout=15&application_name=dice", False),
        ("sslmode=verify-ca&sslrootcert={files}/server.crt", False),
        ("sslmode=verify-full&sslrootcert={files}/server.crt", True),
        ("sslmode=require&channel_binding=require&sslrootcert={files}/server.crt", False),
        ("sslmode=require&options=-c%20work_mem%3D8MB", False),
        ("sslmode=require&pgbouncer=true&connection_limit=1&supa=base-pooler.x&schema=public", True),
    ],
)
async def test_a_providers_url_works(hosted, shared, options, pooled):
    async with opened(hosted.url(shared, options, pooled=pooled)) as store:
        await store.save_note("url", options)
        assert await store.note("url") == options


@pytest.mark.parametrize("options", ["sslmode=require&channel_binding=require", "sslrootcert=system"])
async def test_a_certificate_from_a_public_authority_needs_no_file(hosted, shared, options, monkeypatch):
    assert "certificate verify failed" in await refusal(hosted.url(shared, options))
    monkeypatch.setenv("SSL_CERT_FILE", str(hosted.folder / "server.crt"))
    async with opened(hosted.url(shared, options)) as store:
        assert await store.note("nothing") is None


@pytest.mark.parametrize(
    ("options", "pooled", "cause"),
    [
        ("sslmode=disable", False, "no encryption"),
        ("sslmode=disable", True, "SSL required"),
        ("sslmode=verify-full", False, "root certificate file"),
        ("sslmode=verify-full&sslrootcert={files}/stranger.crt", False, "certificate verify failed"),
        ("sslmode=verify-full&sslrootcert={files}/lost.crt", False, "sslrootcert names"),
        ("sslmode=verify-full&sslrootcert={files}/users.txt", False, "CA file as sslrootcert"),
        ("sslmode=require&channel_binding=require", False, "channel_binding=require is met by"),
        ("options=-c%20no_such_thing%3D1", False, "no_such_thing"),
        ("sslmode=require&options=-c%20work_mem%3D8MB", True, "unsupported startup parameter: options"),
        ("options=-c%20work_mem%3D8MB", True, "add sslmode=require"),
        ("target_session_attrs=standby", False, "target attribute"),
        ("sslaccept=strict", False, "not sslaccept"),
    ],
)
async def test_what_cannot_work_is_one_line_with_its_cause(hosted, shared, options, pooled, cause):
    assert cause in await refusal(hosted.url(shared, options, pooled=pooled))


@pytest.mark.parametrize("pooled", [False, True])
async def test_a_wrong_password_is_one_line(hosted, shared, pooled):
    assert "authentication failed" in await refusal(hosted.url(shared, pooled=pooled, password=PASSWORD + "x"))


async def test_a_user_who_may_not_create_is_told_so_and_can_use_a_schema_of_their_own(hosted):
    database = hosted.new_database(owner="postgres")
    hosted.sql("REVOKE CREATE ON SCHEMA public FROM PUBLIC", database)
    line = await refusal(hosted.url(database))
    assert "permission denied for schema public" in line and "CREATE on the schema" in line
    assert "no schema has been selected" in await refusal(hosted.url(database, "schema=dice"))
    hosted.sql("CREATE SCHEMA dice AUTHORIZATION app; CREATE TABLE public.theirs ()", database)
    async with opened(hosted.url(database, "schema=dice", pooled=True)) as store:
        await increment(store)
    async with opened(hosted.url(database, "options=-csearch_path%3Ddice")) as store:
        assert await count(store) == 1


async def test_two_processes_share_a_few_pooled_connections_and_lose_nothing(hosted, tmp_path):
    url = hosted.url(hosted.new_database(), pooled=True)
    places = [Place(GUILD + server, CHANNEL) for server in range(6)]
    async with opened(url) as one, opened(url) as other:
        await asyncio.gather(*(increment(store, place) for store in (one, other) for place in places * 5))
        assert await asyncio.gather(*(count(one, place) for place in places)) == [10] * 6
    file, back = f"sqlite:///{tmp_path / 'copy.db'}", hosted.url(hosted.new_database(), pooled=True)
    assert (await copy_database(url, file))["journal"] == (await copy_database(file, back))["journal"] == 60


async def test_a_lock_is_not_awaited_for_ever_through_the_pooler(hosted, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 0.5)
    url = hosted.url(hosted.new_database(), pooled=True)
    async with opened(url) as one, opened(url) as other:
        await increment(one)
        async with one.write(HERE):
            with pytest.raises(Unavailable, match="locked"):
                await increment(other)


@pytest.fixture
async def relayed(hosted):
    """A store behind a relay that can read what passes."""
    database = hosted.new_database()
    relay = Relay(hosted.url(database, "sslmode=disable"))
    hosted.allow_plain(database)
    async with relay.up(), opened(relay.url) as store:
        await increment(store)
        yield relay, store


async def test_a_commit_whose_answer_is_lost_is_found_to_be_saved(relayed):
    relay, store = relayed
    relay.lose(b"COMMIT", answer=True)
    await increment(store)
    assert (relay.lost, await count(store)) == (1, 2)


async def test_a_commit_that_never_arrives_is_found_not_to_be_saved(relayed):
    relay, store = relayed
    relay.lose(b"COMMIT", answer=False)
    with pytest.raises(Unavailable, match="Try again"):
        await increment(store)
    assert await count(store) == 1


@pytest.mark.parametrize("back_in_time", [False, True])
async def test_a_server_that_stops_before_it_answers_may_have_saved(hosted, relayed, monkeypatch, back_in_time):
    def crash():
        hosted.stop()
        if back_in_time:
            hosted.start()

    monkeypatch.setattr(postgres, "INQUIRY_SECONDS", 0.5)
    relay, store = relayed
    relay.lose(b"COMMIT", answer=True, then=crash)
    try:
        with pytest.raises(Unavailable, match="may have been saved"):
            await increment(store)
    finally:
        if not back_in_time:
            hosted.start()
    assert await count(store) == 2
