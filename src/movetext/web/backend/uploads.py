"""The files that a browser has sent. It keeps them too, and sends again whatever is forgotten here."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from movetext.errors import IN_BROWSER, MovetextError
from movetext.messages import say
from movetext.web.backend.cache import Cache

LARGEST_UPLOAD = (64 if IN_BROWSER else 128) << 20
CAPACITY = (128 if IN_BROWSER else 512) << 20
_LEAST_WEIGHT = 1 << 16  # so that their number is bounded too


class Upload(NamedTuple):
    name: str
    data: bytes


class ForgottenError(MovetextError):
    def __init__(self, ids: Sequence[str]) -> None:
        super().__init__(
            say(
                "the app holds {megabytes} MB of files at most; give it fewer at once",
                megabytes=CAPACITY >> 20,
            )
        )
        self.ids = list(ids)


class Uploads:
    def __init__(self, capacity: int = CAPACITY) -> None:
        self._files = Cache[Upload](capacity, lambda upload: max(len(upload.data), _LEAST_WEIGHT))

    def add(self, name: str, data: bytes) -> str:
        """The id depends on the name and the content alone, so it outlasts a restart."""
        digest = hashlib.sha256(name.encode(errors="replace") + b"\0")
        digest.update(data)
        self._files.put(id := digest.hexdigest()[:32], Upload(name, data))
        return id

    def _find(self, id: str) -> Upload | None:
        return self._files.get(id)

    def check(self, ids: Sequence[str]) -> None:
        if forgotten := [id for id in ids if self._find(id) is None]:
            raise ForgottenError(forgotten)

    def all(self, ids: Sequence[str]) -> list[Upload]:
        found = {id: self._find(id) for id in ids}
        if forgotten := [id for id, upload in found.items() if upload is None]:
            raise ForgottenError(forgotten)
        return [upload for id in ids if (upload := found[id]) is not None]

    def __getitem__(self, id: str) -> Upload:
        return self.all([id])[0]

    @contextmanager
    def on_trial(self, *ids: str) -> Iterator[list[Upload]]:
        """Files that are refused meanwhile are forgotten."""
        uploads = self.all(ids)
        try:
            yield uploads
        except MovetextError:
            for id in ids:
                self._files.drop(id)
            raise
