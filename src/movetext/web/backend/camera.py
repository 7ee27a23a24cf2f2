"""A photo that was just taken: what it shows, and why it might be taken again."""

from __future__ import annotations

from movetext.errors import NothingFoundError
from movetext.messages import say
from movetext.web.backend.intake import Intake
from movetext.web.backend.sources import Json, Progress
from movetext.web.backend.uploads import Uploads


def verdict(intake: Intake, uploads: Uploads, file: str, kind: str | None, progress: Progress) -> Json:
    upload, flaws = uploads[file], []
    try:
        found = intake.recognise(file, kind, progress)["kind"]
    except NothingFoundError:
        found = None
        flaws.append(say("nothing to read was found. Take it from above, in even light, and close up"))
    if found not in ("sheets", None):  # a diagram's doubts tell whether blur has done any harm
        return {"kind": found, "flaws": []}
    from movetext.documents.images import load_pages
    from movetext.vision.photos import is_blurred, is_cut
    from movetext.vision.scoresheet.cells.scores import is_full

    pixels = next(load_pages(upload.data, name=upload.name)).pixels
    sheets = [one for one in intake.sheets(file, progress).sheets if one.page == 1] if found else []
    if is_blurred(pixels, sheets):
        flaws = [say("the photo is blurred. Hold the phone still, and tap the sheet to focus")]
    if any(is_cut(pixels, sheet) for sheet in sheets):
        flaws.append(say("the sheet may be cut off. Leave a margin around all its moves"))
    return {"kind": found, "flaws": flaws, "is_full": any(map(is_full, sheets))}
