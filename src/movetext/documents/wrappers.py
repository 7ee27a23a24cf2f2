"""Games that travel inside something else: JSON, a string literal, a mail."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from movetext.documents.blocks import Spot
from movetext.documents.tables import GameRow, is_game, names_moves
from movetext.errors import InputError

_ESCAPED_TAG = r'"\]\s?\\[rn]|\[\w+ \\"'
_PROPER_TAG_LINE = r'\s*\[\w+ "(?:[^"\\\n]|\\["\\])*"\] *\r?\n'
_ESCAPES = {"n": "\n", "r": "", "t": " ", '"': '"', "\\": "\\", "/": "/", "'": "'"}
_DEEPEST_FIELD = 3


def unescaped(text: str) -> str:
    r"""PGN that was copied out of a program, with `\n` for its line ends, as it was meant."""
    if not re.search(_ESCAPED_TAG, text[:4096]) or re.match(_PROPER_TAG_LINE, text[:4096]):
        return text
    return re.sub(
        r"\\(u(?!d[89a-f])[0-9a-fA-F]{4}|.)",
        lambda escape: chr(int(escape[1][1:], 16)) if escape[1][1:] else _ESCAPES.get(escape[1], escape[0]),
        text,
    )


def unquoted(text: str) -> str:
    """A reply's quoted lines, with spaces for their marks."""
    return re.sub(r"(?m)^ *>(?: ?>)*", lambda marks: " " * len(marks[0]), text)


def mail_text(data: bytes) -> str:
    """The subject, body and attached games of a saved mail."""
    from email import message_from_bytes, policy

    from movetext.documents.containers import blocks_of
    from movetext.documents.running import running_text
    from movetext.files.encodings import decode

    mail = message_from_bytes(data, policy=policy.default)
    body, texts = mail.get_body(("plain", "html")), []
    for part in mail.walk():
        attached = re.search(r"(?i)\.(pgn|txt)$", part.get_filename() or "")
        if (part is body or attached) and isinstance(payload := part.get_payload(decode=True), bytes):
            try:
                text = payload.decode(part.get_content_charset() or "utf-8")
            except (LookupError, ValueError):
                text = decode(payload)[0]
            if part.get_content_subtype() == "html":
                text = running_text(blocks_of(text.encode(), already_utf8=True)).text
            texts.append(text)
    return "\n\n".join(texts)


def _text_of(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(move, str) and len(move) < 9 for move in value):
        return " ".join(value)
    return value if isinstance(value, str) else ""


def _is_for_moves(name: str, value: Any) -> bool:
    """It may be empty, as for a forfeit."""
    return names_moves(name) and (value is None or isinstance(value, str) or bool(_text_of(value)))


def _fields(record: dict[str, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict) and len(path) + 1 <= _DEEPEST_FIELD:
            yield from _fields(value, path if name in ("tags", "headers", "players") else (*path, name))
        elif isinstance(value, str | int | float) and value != "":
            yield " ".join((*path, name)), value if isinstance(value, str) else json.dumps(value)


def _games_in(document: Any, spot: Spot) -> Iterator[GameRow]:
    waiting = [document]
    while waiting:
        value = waiting.pop()
        if is_game(text := _text_of(value)):
            yield GameRow(text, (), spot)
        elif isinstance(value, list):
            waiting += reversed(value)
        elif isinstance(value, dict):
            texts = {name: _text_of(field) for name, field in value.items()}
            games = [
                name for name, text in texts.items() if is_game(text) or _is_for_moves(name, value[name])
            ]
            named = [name for name in games if names_moves(name)]
            if not named and len(games) != 1:
                waiting += reversed(value.values())
                continue
            best = max(named or games, key=lambda name: (texts[name].lstrip()[:1] == "[", len(texts[name])))
            others = {name: field for name, field in value.items() if name not in (best, *named)}
            yield GameRow(texts[best], tuple(_fields(others)), spot)


def _parsed(text: str, first_line: int) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"the JSON is broken in {place}: {error.msg}") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"the JSON from line {first_line} on is too deep or too large") from error


def json_games(text: str) -> list[GameRow]:
    return list(_games_in(_parsed(re.sub(r"(?m)^```\w*", "", text), 1), Spot(1)))


def json_lines_games(lines: Iterable[str]) -> Iterator[GameRow]:
    """A broken line is reported after all the others have been read."""
    fault = None
    for number, line in enumerate(lines, 1):
        try:
            yield from _games_in(_parsed(line, number), Spot(number)) if line.strip() else ()
        except InputError as error:
            fault = fault or error
    if fault:
        raise fault
