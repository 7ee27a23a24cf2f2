"""The process that serves the pages until one of them asks it to quit."""

from __future__ import annotations

import faulthandler
import socket
import sys
import time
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
    folder = Folder()
    with folder.log.open("a", 1, "utf-8", "backslashreplace") as log:
        sys.stdout = sys.stderr = log
        faulthandler.enable(log)
        print(f"{time.strftime('%Y-%m-%d %H:%M:%S')} movetext {__version__} starts")
        try:
            with folder.hosting.acquire(timeout=_SECONDS_FOR_THE_LAST_HOST):
                _serve(folder)
        except Exception as error:  # in a frozen program, it would open a window of its own
            sys.excepthook(type(error), error, error.__traceback__)
            return 1
        finally:
            faulthandler.disable()
            sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    return 0
