"""The commonest calls, without click: loading it takes as long as checking ten thousand games."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

MOST_JOBS = 256
_JOBS = {str(jobs): jobs for jobs in range(1, MOST_JOBS + 1)}


def _parsed(command: str, words: Sequence[str]) -> tuple[list[str], dict[str, Any]] | None:
    from movetext.game import TEXT_FORMATS

    inputs: list[str] = []
    options: dict[str, Any] = {}
    rest = iter(words)
    for word in rest:
        if not word.startswith("-"):
            inputs.append(word)
        elif (value := next(rest, "")) in _JOBS and word in ("-j", "--jobs"):
            options["jobs"] = _JOBS[value]
        elif value in TEXT_FORMATS and (command, word) == ("convert", "--to"):
            options["to"] = value
        else:
            return None
    return inputs, options


def run_simple_call(words: Sequence[str]) -> int | None:
    """The exit status, or None for a call with any option but --jobs and --to, or with a wrong value."""
    if not words or words[0] not in ("convert", "check") or not (call := _parsed(words[0], words[1:])):
        return None
    inputs, options = call
    if sys.platform == "win32":
        from movetext.cli.windows import matching_files

        inputs = [path for pattern in inputs for path in matching_files(pattern)]
    if words[0] == "check":
        from movetext.cli import checking

        return checking.run(inputs, **options)
    from movetext.cli import conversion

    return conversion.run(inputs, **options)
