"""The pages that a caller asks for."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass

from movetext.errors import UsageError


@dataclass(frozen=True, slots=True)
class PageNumbers:
    spans: tuple[range, ...]

    @classmethod
    def parse(cls, pages: str | int | Iterable[int] | None) -> PageNumbers:
        if pages is None:
            return cls((range(1, sys.maxsize),))
        if not isinstance(pages, str):
            pages = ",".join(map(str, [pages] if isinstance(pages, int) else pages))
        spans = []
        for part in pages.split(","):
            match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:([-–])\s*([0-9]{0,9})\s*)?", part)
            last = match and (match[3] if match[2] else match[1])
            span = match and range(int(match[1]), int(last) + 1 if last else sys.maxsize)
            if not span or 0 in span:
                raise UsageError(f"pages count from 1 and are given like 10-20,25,40-; not {part[:30]!r}")
            spans.append(span)
        return cls(tuple(spans))

    def __contains__(self, number: object) -> bool:
        return any(number in span for span in self.spans)
