"""What the launcher and the host share on disk."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import NamedTuple

import click
from filelock import FileLock, Timeout

_LONGEST_LOG = 1 << 20


class Running(NamedTuple):
    version: str
    link: str


class Folder:
    def __init__(self) -> None:
        path = Path(os.environ.get("MOVETEXT_APP_FOLDER") or click.get_app_dir("movetext", roaming=False))
        self.path = path.absolute()
        self.path.mkdir(parents=True, exist_ok=True)
        self.log = self.path / "log.txt"
        self._ports, self._running = self.path / "ports.txt", self.path / "running.json"
        self.launching = FileLock(self.path / "launcher.lock")
        # The system frees a lock however its process ends, so a crash blocks no later start.
        self.hosting = FileLock(self.path / "host.lock")

    def ports(self) -> list[int]:
        """Those under which a browser may have saved work, the first one first."""
        words = self._ports.read_bytes().split() if self._ports.exists() else []
        return list(dict.fromkeys(int(word) for word in words if word.isdigit() and 0 < int(word) < 1 << 16))

    def add_port(self, port: int) -> None:
        self._ports.write_text("".join(f"{one}\n" for one in [*self.ports(), port]), "ascii")

    def announce(self, running: Running) -> None:
        self._running.write_text(json.dumps(running._asdict()), "ascii")

    def withdraw(self) -> None:
        self._running.unlink(missing_ok=True)

    def announced(self) -> Running | None:
        try:
            return Running(**json.loads(self._running.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def running(self) -> Running | None:
        """The host that takes requests now, if there is one."""
        try:
            with self.hosting.acquire(timeout=0):
                self.withdraw()
                return None
        except Timeout:
            return self.announced()

    def trim_log(self) -> None:
        if self.log.exists() and self.log.stat().st_size > _LONGEST_LOG:
            self.log.write_bytes(self.log.read_bytes()[-_LONGEST_LOG // 2 :])
