"""The ways in which a caller may hand over pictures."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from typing import IO, cast

from movetext.errors import InputError

Source = str | os.PathLike[str] | bytes | IO[bytes] | tuple[str, bytes]


def named_contents(
    inputs: Source | Iterable[Source],
) -> Iterator[tuple[str, str | bytes | IO[bytes]] | InputError]:
    from movetext.vision.images import list_pictures, source_name

    match inputs:
        case "-":
            yield "<stdin>", sys.stdin.buffer.read()
        case (str() as name, bytes() as content) if isinstance(inputs, tuple):
            yield name, content
        case str() | os.PathLike() if os.path.isdir(inputs):
            yield from named_contents(found := list_pictures(inputs))
            if not found:
                yield InputError(f"{inputs}: the folder holds no picture or PDF")
        case str() | os.PathLike():
            path = os.fspath(inputs)
            if os.path.exists(path) and not os.path.isfile(path):  # a pipe can be read only once
                with open(path, "rb") as pipe:
                    yield path, pipe.read()
            else:
                yield path, path
        case bytes():
            yield source_name(inputs), inputs
        case _ if hasattr(inputs, "read"):
            stream = cast(IO[bytes], inputs)
            yield source_name(stream), stream if stream.seekable() else stream.read()
        case _:
            for source in inputs:
                yield from named_contents(source)
