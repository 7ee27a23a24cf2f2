"""Output files that appear whole or not at all."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from movetext.errors import UsageError

Writable = str | os.PathLike[str] | IO[bytes]


def refuse_to_overwrite(
    output: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str] | None]
) -> None:
    """An input of `-` stands for whatever file standard input comes from."""
    if not os.path.isfile(output):
        return
    for path in filter(None, inputs):
        with suppress(OSError):
            if os.path.samestat(os.stat(output), os.fstat(0) if path == "-" else os.stat(path)):
                raise UsageError(f"{os.fspath(output)} is also an input; write to another file")


def _packed(file: IO[bytes], path: str) -> Any:
    if path.endswith(".zst"):
        import zstandard

        return zstandard.ZstdCompressor().stream_writer(file, closefd=False)
    if path.endswith(".gz"):
        import gzip

        return gzip.GzipFile("", "wb", 6, file, mtime=0)
    if path.endswith(".bz2"):
        import bz2

        return bz2.BZ2File(file, "wb")
    return file


@contextmanager
def open_output(target: Writable | None) -> Iterator[IO[bytes]]:
    """A binary file that takes its name only if the block ends well. None and `-` are standard output.

    A name that ends in .gz, .bz2 or .zst is compressed.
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
    partial = os.path.join(
        os.path.dirname(path), f".{os.path.basename(path)[:100]}.{os.urandom(4).hex()}.part"
    )
    try:
        with open(partial, "xb") as file:
            packed = _packed(file, path)
            try:
                yield packed
            finally:
                if packed is not file:
                    packed.close()
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(path):
            os.chmod(partial, os.stat(path).st_mode)
        os.replace(partial, path)
    except OSError as error:
        if error.filename in (None, partial):
            error.filename = os.fspath(target)
        raise
    finally:
        with suppress(OSError):
            os.remove(partial)
