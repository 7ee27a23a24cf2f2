"""Carries requests from the page, one at a time."""

from __future__ import annotations

import gc
import sys
import time
from contextlib import suppress
from importlib import import_module, invalidate_caches
from typing import Any

from movetext.web.backend.workspace import Workspace
from movetext.web.browser.holdings import PagesOfThePage, UploadsOfThePage
from movetext.web.browser.host import ffi, script, unless_abandoned
from movetext.web.exchange import AbandonedError, Answer, Request, speaker_for
from movetext.web.routes import Routes


class _Libraries:
    """Has a library downloaded when it is first imported, and leaves the finding to the usual finders."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if "." not in name and unless_abandoned(script.install(name)):
            invalidate_caches()


def _send(line: str) -> None:
    unless_abandoned(script.send(line))


def _sleep(seconds: float) -> None:
    """Pyodide's own would keep the processor busy, and could not be cancelled."""
    unless_abandoned(script.sleep(seconds))


class Worker:
    def __init__(self, base_url: str | None) -> None:
        sys.meta_path.insert(0, _Libraries())
        time.sleep = _sleep  # type: ignore[assignment]
        self._routes = Routes(base_url or None, workspace=Workspace(UploadsOfThePage(), PagesOfThePage()))

    def warm_up(self) -> None:
        """While nobody waits: what the first game would load."""
        import_module("movetext").parse("1. e4 e5 2. Sf3")
        gc.freeze()
        gc.enable()

    def answer(self, path: str, name: str, headers: Any, body: Any) -> None:
        request = Request(path, speaker_for(headers.to_py()), body.to_bytes(), name)
        with suppress(AbandonedError):
            found = self._routes.respond(request)
            if isinstance(found, Answer):
                script.answer(found.status, ffi.to_js(list(found.headers.items())), ffi.to_js(found.body))
            else:
                found.run(_send)
