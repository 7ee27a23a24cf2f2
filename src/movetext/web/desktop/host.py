"""The process that serves the pages until one of them asks it to quit."""

from __future__ import annotations

import faulthandler
import io
import socket
import sys
import time
import traceback
from contextlib import ExitStack, suppress

from movetext import __version__
from movetext.errors import UsageError
from movetext.web.desktop.folder import Folder, Running
from movetext.web.network import LOOPBACK, link_to, listen

_SECONDS_FOR_THE_LAST_HOST = 30


def _listeners(folder: Folder, cleanup: ExitStack) -> dict[int, socket.socket]:
    """Every port that the app has ever used, as each has its own saved work; a new one if all are taken."""
    listeners = {}
    for port in folder.ports():
        with suppress(UsageError):
            listeners[port] = cleanup.enter_context(listen(LOOPBACK, port))
    if not listeners:
        listener = cleanup.enter_context(listen(LOOPBACK, None))
        folder.add_port(port := listener.getsockname()[1])
        listeners[port] = listener
    return listeners


def _serve(folder: Folder) -> None:
    from movetext.web.routes import Desktop
    from movetext.web.server import server_for
    from movetext.web.transport import let_work_stop

    def stop() -> None:
        with suppress(OSError):  # Windows refuses while a launcher reads the file
            folder.withdraw()
        server.should_exit = True

    with ExitStack() as cleanup:
        listeners = _listeners(folder, cleanup)
        desktop = Desktop(list(listeners), folder.ports()[0], str(folder.log), stop)
        server = server_for(LOOPBACK, None, None, desktop)
        folder.announce(Running(__version__, link_to(LOOPBACK, next(iter(listeners)), None)))
        cleanup.callback(folder.withdraw)
        with suppress(KeyboardInterrupt):
            server.run(list(listeners.values()))
    let_work_stop()


def host() -> int:
    """Its standard streams are the log."""
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
        faulthandler.enable()
    print(f"{time.strftime('%Y-%m-%d %H:%M:%S')} movetext {__version__} starts", file=sys.stderr, flush=True)
    try:
        folder = Folder()
        with folder.hosting.acquire(timeout=_SECONDS_FOR_THE_LAST_HOST):
            _serve(folder)
    except Exception:  # left to PyInstaller, it would open a second message box
        traceback.print_exc()
        return 1
    return 0
