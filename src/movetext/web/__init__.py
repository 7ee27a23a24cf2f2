"""The local web app."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from movetext.errors import require

__all__ = ["serve"]


def serve(
    *,
    port: int | None = None,
    host: str | None = None,
    open_browser: bool = True,
    base_url: str | None = None,
    on_ready: Callable[[str], None] | None = None,
) -> None:
    """Run the app until Ctrl-C. `on_ready` gets its link.

    It listens on 127.0.0.1. With `host` it listens there ("0.0.0.0" is every network), and the link
    holds a token without which nothing is served. `base_url` is passed to `fetch`.
    """
    require("web", "polib", "segno", "starlette", "uvicorn")
    import secrets
    import threading
    import webbrowser

    from movetext.web.network import LOOPBACK, WILDCARDS, link_to, listen, own_address
    from movetext.web.server import server_for
    from movetext.web.transport import let_work_stop

    token = None if host is None else secrets.token_urlsafe(16)
    host = host or LOOPBACK
    with listen(host, port) as listener:
        port = int(listener.getsockname()[1])
        server = server_for(host, token, base_url)
        everywhere = host in WILDCARDS
        if on_ready:
            on_ready(link_to(own_address() if everywhere else host, port, token))
        if open_browser:
            # A text-mode browser would block the server that it waits for.
            link = link_to(LOOPBACK if everywhere else host, port, token)
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])
        with suppress(KeyboardInterrupt):
            let_work_stop()
