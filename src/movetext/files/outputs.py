"""Output files that appear whole or not at all."""

from __future__ import annotations

import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from typing import IO, Any

from movetext.errors import UsageError

Writable = str | os.PathLike[str] | IO[bytes]

_PAUSES_BEFORE_GIVING_UP = (0.05, 0.15, 0.3, 0.5)


def _identity(path: str) -> tuple[int, int] | str | None:
    with suppress(OSError):
        found = os.fstat(0) if path == "-" else os.stat(path)
        # Some network and cloud drives give every file the number 0.
        return (found.st_dev, found.st_ino) if found.st_ino else os.path.normcase(os.path.realpath(path))
    return None


def refuse_to_overwrite(outputs: Iterable[str], inputs: Iterable[str]) -> None:
    """An input of `-` stands for whatever file standard input comes from."""
    if existing := [output for output in outputs if output != "-" and os.path.isfile(output)]:
        taken = set(map(_identity, inputs)) - {None}
        for output in existing:
            if _identity(output) in taken:
                raise UsageError(f"{output} is also an input; write to another file")


@contextmanager
def _packed(file: IO[bytes], name: str, suffix: str) -> Iterator[Any]:
    stem, ending = os.path.splitext(name)
    with ExitStack() as stack:
        match ending.lower():
            case ".zst":
                import zstandard

                yield stack.enter_context(zstandard.ZstdCompressor().stream_writer(file, closefd=False))
            case ".gz":
                import gzip

                yield stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
            case ".bz2":
                import bz2

                yield stack.enter_context(bz2.BZ2File(file, "wb"))
            case ".xz":
                import lzma

                yield stack.enter_context(lzma.LZMAFile(file, "wb"))
            case ".zip":
                import zipfile

                archive = stack.enter_context(zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED))
                member = stem if re.search(r"\.[A-Za-z]+$", stem) else stem + suffix
                yield stack.enter_context(archive.open(member, "w", force_zip64=True))
            case _:
                yield file


def _replace(partial: str, path: str) -> None:
    """Windows cannot replace a file that is open, and a virus scanner opens each new one for a moment."""
    for pause in _PAUSES_BEFORE_GIVING_UP if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return os.replace(partial, path)
        time.sleep(pause)
    return os.replace(partial, path)


def _keep_beside(partial: str, path: str) -> str:
    """Gives a finished output a free name such as `games-2.pgn`, or else leaves it the one that it has."""
    stem = re.sub(r"(?i)(\.\w{1,7})?(\.(gz|bz2|xz|zst|zip))?$", "", path, count=1)
    names = (f"{stem}-{number}{path[len(stem) :]}" for number in count(2))
    with suppress(OSError):
        os.rename(partial, free := next(name for name in names if not os.path.lexists(name)))
        return free
    return partial


def _put_in_place(partial: str, path: str, name: str) -> None:
    with suppress(OSError):  # there is no older file, or the drive has no modes
        os.chmod(partial, os.stat(path).st_mode)
    try:
        _replace(partial, path)
    except OSError as error:
        guess = " (is it read-only, or open in another program?)" * isinstance(error, PermissionError)
        kept = _keep_beside(partial, path)
        cause = f"cannot be replaced: {(error.strerror or '').rstrip('.')}{guess}; the output is in {kept}"
        raise OSError(error.errno, cause, name) from error


@contextmanager
def open_output(target: Writable | None, suffix: str = ".txt") -> Iterator[IO[bytes]]:
    """A binary file that takes its name only if the block ends well. None and `-` are standard output.

    A name that ends in .gz, .bz2, .xz, .zst or .zip is compressed. The one file in a zip archive has
    the archive's name, and `suffix` unless that name has one. If an older file cannot be replaced,
    the error says where the finished output is.
    """
    if not isinstance(target, str | os.PathLike) or target == "-":
        stream = sys.stdout.buffer if target is None or isinstance(target, str) else target
        yield stream
        stream.flush()
        return
    if os.path.exists(target) and not os.path.isfile(target):  # a device or a pipe cannot be replaced
        with open(target, "wb") as device:
            yield device
        return
    path = os.path.realpath(target)
    if kind := re.search(r"(?i)\.(tar(\.(gz|bz2|xz|zst))?|t[gx]z|tbz2?|7z|rar|lz4|lzma|br)$", path):
        raise UsageError(f"{kind[0]} files cannot be written; use .zip, .gz, .bz2, .xz or .zst")
    partial = os.path.join(
        os.path.dirname(path), f".{os.path.basename(path)[:100]}.{os.urandom(4).hex()}.part"
    )
    try:
        with open(partial, "xb") as file:
            with _packed(file, os.path.basename(path), suffix) as packed:
                yield packed
            file.flush()
            os.fsync(file.fileno())
    except BaseException as error:
        with suppress(OSError):
            os.remove(partial)
        if isinstance(error, OSError) and error.filename in (None, partial):
            error.filename = os.fspath(target)
        raise
    _put_in_place(partial, path, os.fspath(target))
