"""Text for the app's box: out of any file, and into games."""

from __future__ import annotations

import io

from movetext.api.archive import check
from movetext.api.decode import repair
from movetext.api.reading import parse
from movetext.documents.texts import editable_text
from movetext.errors import InputError, LimitError
from movetext.files.archives import raw_members
from movetext.files.inputs import Input
from movetext.game import Game
from movetext.messages import joined, say
from movetext.record.diagnostics import Diagnostic
from movetext.vision.icons import sign_in
from movetext.web.backend.sources import Collection, Keys, Reading, Source
from movetext.web.backend.spans import whereabouts
from movetext.web.backend.uploads import Upload

LARGEST_TEXT = 16 << 20
MOST_GAMES = 50_000


def _too_long(name: str) -> LimitError:
    return LimitError(
        say(
            "{name} is over the app's limit of {megabytes} MB of text or {games:,} games; "
            "movetext convert and movetext check take any size",
            name=name,
            megabytes=LARGEST_TEXT >> 20,
            games=MOST_GAMES,
        )
    )


def text_of(upload: Upload) -> str:
    """Whatever the encoding, compression or document type."""
    texts, room = [], LARGEST_TEXT
    for member in raw_members(Input(upload.name, upload.data)):
        try:
            text = editable_text(member, room, sign_in)
        except InputError as error:
            raise InputError(joined(": ", (member.name, str(error)))) from error
        if text is None:
            raise _too_long(upload.name)
        room -= len(text.encode(errors="replace"))
        texts.append(text.strip("\n"))
    return "\n\n".join(texts)


def _typed(upload: Upload) -> str:
    if len(upload.data) > LARGEST_TEXT or upload.data.count(b"[Event ") > MOST_GAMES:
        raise _too_long(say("the text"))
    return upload.data.decode(errors="replace")


def games_in(upload: Upload, reading: Reading) -> tuple[list[Game], list[Diagnostic]]:
    """The games, and the notes on text that belongs to none."""
    text = _typed(upload)
    format, lang, fen = reading
    games = parse(text, errors="keep", from_format=format, from_lang=lang, fen=fen)
    owned = {(found.code, found.line, found.column) for game in games for found in game.diagnostics}
    summary = check(io.StringIO(text), from_format=format, from_lang=lang, fen=fen)
    return games, [
        found
        for found in summary.diagnostics
        if found.line and (found.code, found.line, found.column) not in owned
    ]


def repaired(copies: list[Upload], reading: Reading) -> tuple[list[Game], list[Diagnostic]]:
    """Each copy's places bear its upload's name."""
    streams = [io.BytesIO(_typed(copy).encode()) for copy in copies]
    for stream, copy in zip(streams, copies, strict=True):
        stream.name = copy.name
    notes: list[Diagnostic] = []
    games = repair(
        streams[0],
        opponent=streams[1] if len(streams) > 1 else None,
        from_format=reading.format,
        from_lang=reading.lang,
        fen=reading.fen,
        on_note=notes.append,
    )
    return list(games), notes


def collection(source: Source, uploads: list[Upload]) -> Collection:
    if source.kind == "repair":
        games, notes = repaired(uploads, source.reading)
        return Collection({str(number): game for number, game in enumerate(games, 1)}, notes)
    (games, notes), keys = games_in(uploads[0], source.reading), Keys()
    # Release 0.1 saved edits under these keys, so they must stay as they are.
    keyed = {
        keys.of(sorted(pair for pair in game.tags.items() if pair[0] != "Result")): game for game in games
    }
    return Collection(keyed, notes, dict(zip(keyed, whereabouts(_typed(uploads[0]), games), strict=True)))
