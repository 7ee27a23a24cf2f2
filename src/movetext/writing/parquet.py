"""Games as Arrow batches and Parquet, one row a game, built on the kernel's buffers."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import cache
from typing import IO, Any

from movetext.errors import require
from movetext.rules.archive import Column

pa = require("data", "pyarrow")

SCHEMA_VERSION = "1"
_ROWS_A_GROUP = 8192
_NO_LIMIT = 1 << 30

# The order of the kernel's columns, in columns.h.
_TEXTS = (
    "event",
    "site",
    "round",
    "white",
    "black",
    "eco",
    "time_control",
    "fen",
    "result",
    "moves",
    "status",
)
_NUMBERS = ("date", "year", "white_elo", "black_elo", "plies")
_LISTS = ("clocks_ms", "evals_cp", "mates")


@cache
def schema() -> Any:
    text, number = pa.string(), pa.int32()
    fields = {"event": text, "site": text, "date": pa.date32(), "year": number, "round": text}
    fields |= {"white": text, "black": text, "result": text, "white_elo": number, "black_elo": number}
    fields |= {"eco": text, "time_control": text, "fen": text, "tags": pa.map_(text, text)}
    fields |= {"plies": number, "moves": text, **dict.fromkeys(_LISTS, pa.list_(number)), "status": text}
    return pa.schema(fields.items(), metadata={"movetext.schema": SCHEMA_VERSION})


def _array(kind: Any, column: Column, children: Sequence[Any] = ()) -> Any:
    rows, valid, offsets, values = column
    has_offsets = children or kind == pa.string()
    buffers = [valid, *[offsets or bytes(4)] * bool(has_offsets), *[values] * (not children)]
    return pa.Array.from_buffers(kind, rows, list(map(pa.py_buffer, buffers)), children=children or None)


def to_batch(columns: Sequence[Column]) -> Any:
    rest, types = iter(columns), schema()
    arrays = {name: _array(types.field(name).type, next(rest)) for name in (*_TEXTS, *_NUMBERS)}
    for name in _LISTS:
        arrays[name] = _array(types.field(name).type, next(rest), [_array(pa.int32(), next(rest))])
    tags, kind = next(rest), types.field("tags").type
    names, values = (_array(pa.string(), column) for column in rest)
    # Older versions of Arrow end the process if a map's keys have a bitmap of nulls, even an empty one.
    names = pa.Array.from_buffers(pa.string(), len(names), [None, *names.buffers()[1:]])
    pairs = pa.StructArray.from_arrays([names, values], fields=[kind.key_field, kind.item_field])
    arrays["tags"] = _array(kind, tags, [pairs])
    return pa.RecordBatch.from_arrays([arrays[name] for name in types.names], schema=types)


def take(batches: Sequence[Any], rows: Sequence[int]) -> Any:
    """Some rows of the batches, as if they were one."""
    joined = batches[0] if len(batches) == 1 else pa.concat_batches(batches)
    return joined.take(pa.Array.from_buffers(pa.int32(), len(rows), [None, pa.py_buffer(array("i", rows))]))


class Writer:
    """Row groups have a fixed size and one page a column, so the bytes do not depend on how games arrive."""

    def __init__(self, file: IO[bytes]) -> None:
        few_values = ["event", "round", "result", "eco", "time_control", "status", "tags.key_value.key"]
        self._writer = require("data", "pyarrow.parquet").ParquetWriter(
            file,
            schema(),
            compression="snappy",
            use_dictionary=few_values,
            write_statistics=list(_NUMBERS),
            data_page_size=_NO_LIMIT,
            dictionary_pagesize_limit=_NO_LIMIT,
            write_batch_size=1 << 16,
        )
        self._waiting: list[Any] = []
        self._rows = 0

    def write(self, batch: Any) -> None:
        self._waiting.append(batch)
        self._rows += batch.num_rows
        while self._rows >= _ROWS_A_GROUP:
            self._flush(_ROWS_A_GROUP)

    def _flush(self, rows: int) -> None:
        table = pa.Table.from_batches(self._waiting)
        self._writer.write_table(table.slice(0, rows), row_group_size=_ROWS_A_GROUP)
        self._waiting, self._rows = table.slice(rows).to_batches(), self._rows - rows

    def close(self) -> None:
        if self._rows:
            self._flush(self._rows)
        self._writer.close()
