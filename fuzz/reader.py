"""Atheris harness for the general reader.

Any bytes must give games or one of our errors; the fast path and the general reader must agree;
and converting the output again must change nothing.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["movetext"]):
    import movetext
    import movetext.decoding.doubts
    import movetext.formats.prose.finder
    import movetext.formats.prose.headings
    import movetext.formats.prose.unnumbered
    import movetext.formats.reader
    import movetext.formats.standard
    import movetext.notation.descriptive
    import movetext.sources.documents
    from movetext.api.pipeline import chunks_of
    from movetext.api.work import Job, run
    from movetext.formats.chunks import Chunk
    from movetext.formats.settings import Settings
    from movetext.sources.inputs import Input


def exported(data: bytes, job: Job) -> bytes:
    return b"".join(
        run(job, chunk).data for chunk in chunks_of(Input("", data), None) if isinstance(chunk, Chunk)
    )


def test_one_input(data: bytes) -> None:
    job = Job("pgn", settings=Settings(standard=len(data) % 8 == 0))
    output = exported(data, job)
    assert output == exported(data, job._replace(general_only=True))
    assert output == exported(output, job)
    with suppress(movetext.MovetextError):
        movetext.fen(data.decode("utf-8", "replace")).svg()


if __name__ == "__main__":
    atheris.Setup(sys.argv, test_one_input)
    atheris.Fuzz()
