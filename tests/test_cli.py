import asyncio
import logging
import sys
from pathlib import Path

import pytest

from bot import cli
from bot.logs import RedactingFormatter
from bot.metrics import Metrics
from bot.settings import BadSettings, Settings, load_settings
from bot.store.backends.urls import parse_url, shown
from tests.store.samples import count, increment, opened

EXAMPLE = Path(__file__).parents[1] / ".env.example"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    """A host with nothing set, and a bot that cannot start."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setattr("bot.settings.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setattr("bot.service.serve", lambda *_: pytest.fail("the bot was started"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


def test_the_example_names_every_setting_and_sets_none(env_file):
    env_file.write_text(EXAMPLE.read_text())
    assert load_settings() == Settings(_env_file=None)
    assert all(f"\n{name.upper()}=\n" in EXAMPLE.read_text() for name in Settings.model_fields)


def test_an_env_file_from_notepad_is_read_and_the_environment_wins(env_file, monkeypatch):
    lines = [
        'DISCORD_TOKEN="a.b-c"',
        "SHARD_COUNT = 4",
        "SHARD_IDS='0, 3'",
        "HEALTH_PORT=1",
        "DEV_GUILD_ID= ",
        "OTHER=1",
    ]
    env_file.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    monkeypatch.setenv("HEALTH_PORT", '"9090"\r')
    settings = load_settings()
    assert settings.discord_token.get_secret_value() == "a.b-c"
    assert (settings.shard_ids, settings.health_port, settings.dev_guild_id) == ([0, 3], 9090, None)


def test_an_env_file_in_utf_16_is_explained(env_file):
    env_file.write_text("DISCORD_TOKEN=a", encoding="utf-16")
    with pytest.raises(BadSettings, match="UTF-8"):
        load_settings()


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=Bot hunter2", "DISCORD_TOKEN: "),
        ("HEALTH_PORT=70000", "HEALTH_PORT: "),
        ("LOG_LEVEL=loud", "LOG_LEVEL: "),
        ("DEV_GUILD_ID=my server", "DEV_GUILD_ID: "),
        ("SHARD_COUNT=0", "SHARD_COUNT: "),
        ("SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=0;1", "SHARD_IDS: "),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "from 0 to 1"),
        ("SHARD_COUNT=2\nSHARD_IDS=1,1", "different numbers"),
        ("DATABASE_URL=rolepoint.db", "DATABASE_URL: "),
        ("DATABASE_URL=sqlite://rolepoint.db", "three slashes"),
        ("DATABASE_URL=sqlite:///:memory:", "names a file"),
        ("DATABASE_URL=mysql://me:hunter2@localhost/db", "DATABASE_URL: "),
        ("DATABASE_URL=postgresql://me:a@hunter2@localhost/db", "%40"),
        ("DATABASE_URL=postgresql://me:hunter2/db", "DATABASE_URL: "),
        ("DATABASE_URL=postgresql://localhost/db?pasword=hunter2", "takes only"),
        ("DATABASE_URL=postgresql://localhost/db?ssl=true", "verify-full"),
    ],
)
def test_a_bad_setting_is_one_line_that_shows_no_secret(env_file, capsys, lines, named):
    env_file.write_text(lines)
    assert cli.main(["run"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert named in line
    assert "hunter2" not in line


def test_a_providers_url_is_understood_and_shown_without_its_password():
    url = parse_url("postgres://me:hunter2@localhost:6543/db?sslmode=require")
    assert (url.drivername, url.query) == ("postgresql+asyncpg", {"ssl": "require"})
    assert shown(url) == "postgresql://me:***@localhost:6543/db"


def test_logs_hold_no_secret_even_in_a_traceback():
    settings = Settings(discord_token="a.b.c", database_url="postgresql://me:hunter%402@localhost/db")
    try:
        raise OSError("hunter@2 at /api/v10/webhooks/12/aW50-x_y/messages")
    except OSError:
        record = logging.makeLogRecord({"msg": "sent %s", "args": ("a.b.c",), "exc_info": sys.exc_info()})
    logged = RedactingFormatter(settings.secrets()).format(record)
    assert "sent ***" in logged
    assert logged.endswith("OSError: *** at /api/v10/webhooks/12/***/messages")
    assert "hunter" not in logged + repr(settings)


def test_metrics_are_a_cumulative_histogram():
    metrics = Metrics()
    for seconds in (0.25, 0.5, 60):
        metrics.observe('say "hi"', "ok", seconds)
    labels = r'name="say \"hi\"",outcome="ok"'
    assert set(metrics.lines()) >= {
        f'rolepoint_interaction_seconds_bucket{{le="0.1",{labels}}} 0',
        f'rolepoint_interaction_seconds_bucket{{le="0.25",{labels}}} 1',
        f'rolepoint_interaction_seconds_bucket{{le="10",{labels}}} 2',
        f'rolepoint_interaction_seconds_bucket{{le="+Inf",{labels}}} 3',
        f"rolepoint_interaction_seconds_sum{{{labels}}} 60.75",
        f"rolepoint_interaction_seconds_count{{{labels}}} 3",
    }


def test_roll_prints_plain_text(capsys):
    assert cli.main(["roll", "40d1", "+", "2 # luck"]) == 0
    assert capsys.readouterr().out.startswith("luck: 42\n")


def test_dice_that_start_with_a_minus_are_no_flag(capsys):
    assert cli.main(["roll", "-1d1+5"]) == 0
    assert capsys.readouterr().out.startswith("4\n")


def test_a_refused_roll_exits_2(capsys):
    assert cli.main(["roll", "1d0"]) == 2
    out, err = capsys.readouterr()
    assert (out, "sides" in err) == ("", True)


def test_without_a_token_the_run_script_gets_the_demo(capsys, monkeypatch):
    opened_with = []
    monkeypatch.setattr("bot.demo.main", lambda *options: opened_with.append(options) or 0)
    assert cli.main(["run", "--or-demo"]) == 0
    assert "discord.com/developers" in capsys.readouterr().err
    assert cli.main(["demo", "--port", "8123", "--no-browser"]) == 0
    assert opened_with == [(None, True), (8123, False)]


def test_the_demo_without_its_extra_says_how_to_get_it(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert cli.main(["demo"]) == 2
    assert "[demo]" in capsys.readouterr().err


async def test_backup_restore_and_copy_work_on_the_default_database(capsys):
    async def rolepoint(*arguments):
        return await asyncio.to_thread(cli.main, arguments)

    async with opened(load_settings().database_url) as store:
        await increment(store)
        assert await rolepoint("backup", "saved.db") == 0
        await increment(store)
        assert await rolepoint("restore", "saved.db") == 1
        assert "Stop the bot" in capsys.readouterr().err
    assert await rolepoint("restore", "saved.db") == 0
    assert "rolepoint.replaced-" in capsys.readouterr().out
    assert await rolepoint("copy-db", "sqlite:///copy.db") == 0
    async with opened("sqlite:///copy.db") as store:
        assert await count(store) == 1
