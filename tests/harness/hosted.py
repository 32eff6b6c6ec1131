"""PostgreSQL as a provider runs it: TLS only, a password, a user with few rights, and PgBouncer in front."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

PASSWORD = "hunter2"
# Neither program runs as root.
AS_OWNER = {"user": "postgres", "group": "postgres"} if os.name == "posix" and os.geteuid() == 0 else {}
POOLER = """
[databases]
* = host=127.0.0.1 port={port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {pooler_port}
unix_socket_dir =
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
auth_type = scram-sha-256
auth_file = users.txt
server_tls_sslmode = require
client_tls_sslmode = require
client_tls_cert_file = server.crt
client_tls_key_file = server.key
logfile = pooler.log
"""


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Hosted:
    def __init__(self, folder):
        self.folder = folder
        self.port = _free_port()
        self.pooler_port = _free_port()
        self._programs = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))

    @classmethod
    @contextmanager
    def running(cls):
        with ExitStack() as stack:
            hosted = cls(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            if AS_OWNER:
                shutil.chown(hosted.folder, **AS_OWNER)
            hosted._install()
            hosted.start()
            stack.callback(hosted.stop)
            hosted.sql(f"CREATE USER app PASSWORD '{PASSWORD}'")
            pooler = stack.enter_context(hosted._start_pooler())
            stack.callback(pooler.terminate)
            hosted._await_pooler(pooler)
            yield hosted

    def _run(self, *command):
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **AS_OWNER)

    def _install(self):
        for name in ("server", "stranger"):
            self._run(
                *["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"],
                *["-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"],
                *["-keyout", f"{name}.key", "-out", f"{name}.crt"],
            )
        self._run(self._programs / "initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")
        (self.folder / "data/pg_hba.conf").write_text(
            "local all all trust\nhostssl all all 127.0.0.1/32 scram-sha-256\n"
        )
        (self.folder / "data/postgresql.auto.conf").write_text(
            f"port={self.port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories='{self.folder}'\nfsync=off\n"
            "ssl=on\nssl_cert_file='../server.crt'\nssl_key_file='../server.key'\n"
        )

    def start(self):
        self._run(self._programs / "pg_ctl", "start", "-D", "data", "-l", "server.log")

    def stop(self):
        """As in a crash."""
        self._run(self._programs / "pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def _start_pooler(self):
        (self.folder / "users.txt").write_text(f'"app" "{PASSWORD}"\n')
        (self.folder / "pooler.ini").write_text(POOLER.format(port=self.port, pooler_port=self.pooler_port))
        return subprocess.Popen(["/usr/sbin/pgbouncer", "--quiet", "pooler.ini"], cwd=self.folder, **AS_OWNER)

    def _await_pooler(self, pooler):
        while True:
            assert pooler.poll() is None, "PgBouncer did not start"
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.pooler_port)) == 0:
                    return
            time.sleep(0.02)

    def sql(self, statement, database="postgres"):
        login = ["-h", self.folder, "-p", str(self.port), "-U", "postgres", "-d", database]
        self._run(self._programs / "psql", *login, "-c", statement)

    def new_database(self, owner="app"):
        name = f"db_{uuid.uuid4().hex}"
        self.sql(f"CREATE DATABASE {name} OWNER {owner}")
        return name

    def allow_plain(self, database):
        with (self.folder / "data/pg_hba.conf").open("a") as rules:
            rules.write(f"host {database} app 127.0.0.1/32 scram-sha-256\n")
        self.sql("SELECT pg_reload_conf()")

    def url(self, database, options="sslmode=require", *, pooled=False, password=PASSWORD):
        port = self.pooler_port if pooled else self.port
        return f"postgres://app:{password}@127.0.0.1:{port}/{database}?{options.format(files=self.folder)}"
