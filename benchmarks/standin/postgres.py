"""A throwaway PostgreSQL server on loopback, for the tests and the benchmark."""

import os
import shutil
import socket
import subprocess
from pathlib import Path
from tempfile import mkdtemp
from typing import Self

PASSWORD = "loopback-only-password"


class PostgresMissing(Exception):
    pass


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _programs() -> Path:
    if on_path := shutil.which("pg_ctl"):
        return Path(on_path).parent
    if on_debian := sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")):
        return on_debian[-1].parent
    raise PostgresMissing("PostgreSQL is not installed: pg_ctl was not found.")


class Server:
    def __init__(self, tls: tuple[Path, Path] | None = None, settings: str = "") -> None:
        self._tls = tls  # A certificate and its key.
        self._settings = settings

    def __enter__(self) -> Self:
        self._programs = _programs()
        self._folder = Path(mkdtemp(prefix="dicehall-postgres-"))
        # PostgreSQL will not run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.port = free_port()
        self.url = f"postgresql://dicehall:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(
            "initdb", "--no-sync", "--encoding=UTF8", "--locale=C", "--auth=scram-sha-256",
            "--username=dicehall", "--pwfile=password",
        )  # fmt: skip
        with (self._folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n")
            settings.write("unix_socket_directories = ''\n")
            settings.write("ssl = on\n" if self._tls else "")
            settings.write(self._settings)
        for source, name in zip(self._tls or (), ("server.crt", "server.key"), strict=False):
            copy = shutil.copy(source, self._folder / "data" / name)
            if self._user:
                shutil.chown(copy, self._user)
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self._folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def crash(self) -> None:
        """Stops with no checkpoint and no goodbye, so the next start recovers from the journal."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), "--pgdata=data", *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )
