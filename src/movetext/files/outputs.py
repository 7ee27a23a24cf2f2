"""Output files that appear whole or not at all."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from movetext.errors import UsageError

Writable = str | os.PathLike[str] | IO[bytes]


def _identity(path: str | os.PathLike[str]) -> tuple[int, int] | None:
    with suppress(OSError):
        found = os.fstat(0) if path == "-" else os.stat(path)
        return found.st_dev, found.st_ino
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


@contextmanager
def open_output(target: Writable | None, suffix: str = ".txt") -> Iterator[IO[bytes]]:
    """A binary file that takes its name only if the block ends well. None and `-` are standard output.

    A name that ends in .gz, .bz2, .xz, .zst or .zip is compressed. The one file in a zip archive has
    the archive's name, and `suffix` unless that name has one.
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
