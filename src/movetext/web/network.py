"""The listening socket, and the link to it."""

from __future__ import annotations

import errno
import io
import os
import socket

from movetext.errors import UsageError

LOOPBACK = "127.0.0.1"
WILDCARDS = ("0.0.0.0", "::")
# A browser keeps its saved work for one port, so the default is fixed rather than random.
DEFAULT_PORTS = range(8364, 8384)


def listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for number in DEFAULT_PORTS if port is None else [port]:
        try:
            return socket.create_server((host, number), family=family, dualstack_ipv6=host == "::")
        except OSError as error:
            # Windows reserves ranges of ports for virtual machines, anew at each start.
            is_reserved = port is None and error.errno == errno.EACCES
            if error.errno != errno.EADDRINUSE and not is_reserved:
                cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
                raise UsageError(f"cannot listen on {host}, port {number}: {cause}") from error
    raise UsageError(f"port {port or DEFAULT_PORTS[0]} is in use; choose another with --port")


def own_address() -> str:
    """This computer's address on its network."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Sends nothing: it only makes the system choose a route. The address is reserved for examples.
            probe.connect(("192.0.2.1", 9))
        except OSError as error:
            raise UsageError(
                "this computer seems to be on no network; give its address: --host ADDRESS"
            ) from error
        return str(probe.getsockname()[0])


def link_to(host: str, port: int, token: str | None) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{f'?token={token}' if token else ''}"


def qr_code(link: str) -> str:
    """The link as a QR code in block characters."""
    import segno

    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, border=2, compact=True)
    return drawing.getvalue()
