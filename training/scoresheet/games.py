"""The labelled games, and which of them are kept from training."""

from __future__ import annotations

import json
import zlib
from pathlib import Path
from typing import Any

Record = dict[str, Any]
PERSONAL_USE = {"cyrillic-form"}


def records(data: Path) -> list[Record]:
    return [json.loads(line) for line in (data / "train.jsonl").read_text().splitlines()]


def held_out(record: Record) -> bool:
    """These games tune the decoder's scores."""
    return record["id"] in PERSONAL_USE or (
        record["kind"] != "photo" and zlib.crc32(record["id"].encode()) % 6 == 0
    )
