"""What a POSIX shell and terminal do for a command, and Windows leaves to it."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    import click

_FILE_PARAMETERS = ("inputs", "input", "pages", "opponent", "pairings")
_OBEY_ESCAPE_CODES = 0x0001 | 0x0004  # ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING


class _Pipe(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:  # how Windows says that the reader has gone
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def _as_on_posix(stream: TextIO) -> TextIO:
    """In a file or a pipe, Python would write the local code page, which lacks most alphabets."""
    if not isinstance(stream, io.TextIOWrapper) or stream.isatty():
        return stream
    encoding = stream.encoding if os.environ.get("PYTHONIOENCODING") else "utf-8"
    stream.reconfigure(encoding=encoding, errors=stream.errors, newline="\n")
    with suppress(OSError):
        if stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode):
            pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
            by_lines = stream.line_buffering or stream.write_through
            return io.TextIOWrapper(pipe, encoding, stream.errors, "\n", by_lines)
    return stream


def prepare_streams() -> None:
    sys.stdout, sys.stderr = _as_on_posix(sys.stdout), _as_on_posix(sys.stderr)


def switch_colour_on(stream: TextIO) -> bool:
    """A console prints colour codes as text unless it is told otherwise, and an old one cannot be."""
    if sys.platform != "win32":
        return True
    import ctypes
    import msvcrt

    system = ctypes.windll.kernel32
    console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
    return bool(
        system.GetConsoleMode(console, ctypes.byref(mode))
        and system.SetConsoleMode(console, mode.value | _OBEY_ESCAPE_CODES)
    )


def matching_files(pattern: str) -> list[str]:
    """`~`, `*` and `?` expand. Brackets do not, as they are common in names: `games[1].pgn`."""
    # PowerShell completes a folder as '.\my games\', and then hands that over as .\my games"
    path = pattern.removesuffix('"')
    if path[:2] in ("~", "~/", "~\\"):
        path = os.path.expanduser(path)
    drive, rest = os.path.splitdrive(path)  # the drive may start with \\?\
    if "*" not in rest and "?" not in rest:
        return [path]
    from glob import glob

    return sorted(glob(drive + rest.replace("[", "[[]"), recursive=True), key=str.casefold) or [path]


def _expand(context: click.Context, parameter: click.Parameter, value: Any) -> Any:
    import click

    if not isinstance(value, str):
        return value and tuple(path for pattern in value for path in matching_files(pattern))
    first, *others = matching_files(value)
    if others:
        raise click.BadParameter(f"{value} matches {len(others) + 1} files; name one")
    return first


def expand_patterns(command: click.Command) -> None:
    """Only where files are named. Click's own expansion would also take the `*` of `--result *`."""
    for parameter in command.params:
        if parameter.name in _FILE_PARAMETERS and not parameter.callback:
            parameter.callback = _expand
