"""What the page holds for the worker, whose memory never shrinks and is lost with it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from movetext.web.backend.intake import PagesRead, ReadPages
from movetext.web.backend.sources import Outline
from movetext.web.backend.uploads import CAPACITY, ForgottenError, Upload, Uploads
from movetext.web.browser.host import ffi, script

_KEPT_HERE = 1 << 20


def _bytes_of(blob: Any) -> bytes:
    buffer = script.read(blob)
    content: bytes = buffer.to_bytes()
    script.free(buffer)
    return content


class UploadsOfThePage(Uploads):
    def __init__(self) -> None:
        super().__init__(_KEPT_HERE)

    def check(self, ids: Sequence[str]) -> None:
        super().check([id for id in ids if not script.file(id)])

    def all(self, ids: Sequence[str]) -> list[Upload]:
        if sum(file.blob.size for id in ids if (file := script.file(id))) > CAPACITY:
            raise ForgottenError([])
        return super().all(ids)

    def _find(self, id: str) -> Upload | None:
        if (found := super()._find(id)) or not (file := script.file(id)):
            return found
        return self._files.put(id, Upload(file.name, _bytes_of(file.blob)))


class PagesOfThePage(PagesRead):
    """Sheets come back only when they are next needed: those of a round, once all its photos are read."""

    def made(self, id: str, outlines: tuple[Outline, ...], read: Callable[[], ReadPages]) -> ReadPages:
        import pickle

        if outlines:
            return super().made(id, outlines, read)
        if kept := script.reading(id):
            return super().made(id, outlines, lambda: pickle.loads(_bytes_of(kept)))
        found = read()
        script.keepReading(id, ffi.to_js(pickle.dumps(found)))
        return found
