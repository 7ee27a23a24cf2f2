"""A job's options as text, whose hash `.movetext-job` stores."""

from __future__ import annotations

from typing import Any

from movetext.batch.selection import Selection
from movetext.batch.work import Job
from movetext.rules.archive import Test

# Stored hashes rest on this wording. A field that is not listed counts only if it is not at its default.
_VERSION_1 = {
    "Job": "to lang settings layout criteria reject_bad general_only",
    "Settings": "format lang fen standard",
    "Layout": "width comments variations nags extra_tags",
    "Selection": "player white black tags since until min_rating max_rating rating_of speed result "
    "min_plies max_plies position duplicates first sample seed",
}
_TESTS = {Test.EQUALS: 0, Test.STARTS_WITH: 1, Test.CONTAINS: 2, Test.RESULT_IS: 1}


def _spelt(value: Any) -> str:
    kind = type(value).__name__
    if kind not in _VERSION_1:
        return repr(value)
    listed = _VERSION_1[kind].split()
    later = [
        name
        for name in value._fields
        if name not in listed and getattr(value, name) != value._field_defaults[name]
    ]
    return f"{kind}({', '.join(_field(name, getattr(value, name)) for name in listed + later)})"


def _field(name: str, value: Any) -> str:
    if name != "criteria":
        return f"{name}={_spelt(value)}"
    conditions = tuple((one.group, _TESTS[one.test], one.name, one.text) for one in value.conditions)
    plain = value._replace(conditions=conditions, either_rating=int(value.either_rating), key=int(value.key))
    return f"selection={tuple(plain)}"


def fingerprint(job: Job, select: Selection, split: int | None) -> str:
    return f"({_spelt(job._replace(notes=True))}, {_spelt(select)}, {split})"
