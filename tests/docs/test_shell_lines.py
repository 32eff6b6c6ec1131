"""Each shell line in the manual is run here, is run by .ci/run, or is listed with why neither can run it."""

import importlib
import re
import shlex

import pytest

from tests.docs.pages import PAGES, ROOT, block, shell_lines
from tests.harness.loopback import LoopbackDiscord

ROLEPOINT = re.compile(r"(?P<settings>([A-Z_]+=\S+ )*)rolepoint (?P<arguments>(?!demo).+)")
BENCHMARK = re.compile(r"python -m (benchmarks\.\w+)")
STAND_INS = {"FILE": ROOT / "examples/starfarers.toml", "postgresql://user:password@host/name": "sqlite:///copy.db"}
# Where .ci/run words a line otherwise, its words.
IN_CI_AS = {
    ".ci/run": "#!/usr/bin/env bash",
    "./run": "check_demo.py ./run",
    "rolepoint demo": "rolepoint demo --no-browser",
    "python -m tests.process.old_database FOLDER": "python -m tests.process.old_database",
    ".venv/bin/pip install -e '.[postgres]'": "--editable '.[dev,postgres,test]'",
    "pip install 'rolepoint[demo] @ git+file://localhost/path/to/clone'": "rolepoint[demo] @ git+file://localhost",
}
NOT_RUN = {
    "they change the machine, or need systemd": [
        "pipx install .",
        "useradd --system --home-dir /var/lib/rolepoint rolepoint",
        "python3 -m venv /opt/rolepoint && /opt/rolepoint/bin/pip install .",
        "install -d -o rolepoint -m 700 /var/lib/rolepoint",
        "install -o rolepoint -m 600 .env /var/lib/rolepoint/.env",
        "cp deploy/rolepoint.service /etc/systemd/system/",
        "systemctl enable --now rolepoint",
        "journalctl -u rolepoint -f",
        "sudo -iu rolepoint /opt/rolepoint/bin/rolepoint backup saved.db",
        r"0 4 * * * mkdir -p ~/backups && cd ~/rolepoint && ./run backup ~/backups/rolepoint-$(date +\%F).db",
    ],
    "they need Docker and its registry": [
        "docker compose -f deploy/compose.yaml up -d --build",
        "docker compose -f deploy/compose.yaml exec bot rolepoint backup /data/saved.db",
        "docker compose -f deploy/compose.yaml cp bot:/data/saved.db .",
        "docker compose -f deploy/compose.yaml run --rm bot restore /data/saved.db",
    ],
    "tests/store/test_dumps.py runs them, on PostgreSQL": [
        "pg_dump --format=custom --file=saved.dump postgresql://user:password@host/name",
        "pg_restore --clean --if-exists --single-transaction --dbname=postgresql://user:password@host/name saved.dump",
    ],
    "it needs a remote": ["git pull"],
    "mutation takes a quarter of an hour": [
        ".venv/bin/pip install mutmut==3.10.0",
        "rm -rf .pytest_cache/mutants",
        "nice .venv/bin/mutmut run --max-children 1",
        ".venv/bin/mutmut results",
    ],
}
LINES = {line for page in PAGES for line in shell_lines(page)}
EXCUSED = {line for lines in NOT_RUN.values() for line in lines}


def test_every_line_is_accounted_for():
    script = (ROOT / ".ci/run").read_text("utf-8")
    others = [line for line in LINES - EXCUSED if not ROLEPOINT.fullmatch(line) and not BENCHMARK.match(line)]
    assert [line for line in others if IN_CI_AS.get(line, line) not in script] == []
    assert (EXCUSED | IN_CI_AS.keys()) - LINES == set()


def test_every_benchmark_loads():
    """To run them takes many minutes, on a machine that does nothing else."""
    pytest.importorskip("d20", reason="one benchmark needs the dev extra")
    named = {found[1] for found in map(BENCHMARK.match, LINES) if found}
    assert named and all(map(importlib.import_module, named))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(map(ROLEPOINT.fullmatch, shell_lines(page)))], ids=lambda page: page.name
)
async def test_rolepoints_own_lines_work(page, tmp_path):
    if page.name == "any-game.md":  # which shows the refusal of an outcome that cannot be reached
        (tmp_path / "night-shift.toml").write_text(block(page, "toml").replace("up_to = 9", "up_to = 5"), "utf-8")
    async with LoopbackDiscord.running(tmp_path, forked=True) as discord:
        for line in filter(None, map(ROLEPOINT.fullmatch, shell_lines(page))):
            settings = dict(setting.split("=") for setting in line["settings"].split())
            arguments = [STAND_INS.get(word, word) for word in shlex.split(line["arguments"])]
            if arguments == ["run"]:
                await discord.start_bot(**settings)
                assert await discord.stop_bot() == [0], discord.output()
            else:
                status, output = await discord.rolepoint(*arguments, **settings)
                assert status == 0 or f"$ {line[0]}\n{output}" in page.read_text("utf-8"), f"{line[0]} gave {output}"
