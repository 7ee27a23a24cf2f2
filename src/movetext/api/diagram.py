"""Pictures and PDFs to positions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO, TYPE_CHECKING

from movetext.batch.workers import ordered_map
from movetext.documents.excerpt import Excerpt, Pages, Regions
from movetext.errors import InputError, MovetextError, NothingFoundError, UsageError, require
from movetext.files.pictures import Source, named_contents
from movetext.messages import advice, joined, say
from movetext.vision.diagram.result import Diagram
from movetext.vision.subjects import advice_on_a_sheet

if TYPE_CHECKING:
    from movetext.documents.images import Page

_PDF_DPI = 200
_TURNS = {"w": "w", "white": "w", "b": "b", "black": "b"}


def diagram(
    inputs: Source | Iterable[Source],
    *,
    pages: Pages = None,
    region: Regions = None,
    flipped: bool | None = None,
    turn: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_problem: Callable[[MovetextError], None] | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> Iterator[Diagram]:
    """Yield every chess diagram in some pictures and PDFs, in reading order.

    An input is a path, a folder, "-", bytes, a binary file or `(name, bytes)`. `pages` is numbers from 1,
    or text such as "10-20,25", and `region` a part of each page, as in `book`. `flipped` says whether
    Black is at the bottom, and `turn` ("w" or "b") who moves when nobody is in check.

    An unusable input (InputError) and one with no diagram (NothingFoundError) go to `on_problem`. Without
    it, the first is raised at once, and the second only if no input has a diagram. `on_progress` gets the
    pages done and their total.
    """
    require("vision", "cv2", "onnxruntime", "PIL")
    if turn is not None and turn.lower() not in _TURNS:
        raise UsageError(f"the side to move is w or b, not {turn!r}")
    wanted = Excerpt.parse(pages, region)
    read = partial(_read_page, wanted=wanted, flipped=flipped, turn=turn and _TURNS[turn.lower()])

    def results() -> Iterator[Diagram]:
        documents = list(_documents(inputs, wanted))
        total = sum(document.pages for document in documents if isinstance(document, _Document))
        outcomes = ordered_map(read, _pages(documents, wanted), jobs=jobs, scheduler=scheduler)
        only = documents[0] if len(documents) == 1 and isinstance(documents[0], _Document) else None
        yield from _collect(outcomes, total, only, on_problem, on_progress)

    return results()


@dataclass(frozen=True, slots=True)
class _Document:
    name: str
    content: str | bytes | IO[bytes]
    pages: int


@dataclass(frozen=True, slots=True)
class _End:
    """Follows the last page of an input that was read to its end."""

    name: str
    where: str


def _documents(inputs: Source | Iterable[Source], wanted: Excerpt) -> Iterator[_Document | InputError]:
    from movetext.documents.images import count_pages

    for item in named_contents(inputs):
        if isinstance(item, InputError):
            yield item
            continue
        name, content = item
        try:
            count = count_pages(content, name=name)
        except InputError as error:
            yield error
            continue
        try:
            yield _Document(name, content, len(wanted.numbers(count)))
        except InputError as error:
            yield InputError(joined(": ", (name, str(error))))


def _pages(documents: list[_Document | InputError], wanted: Excerpt) -> Iterator[Page | _End | InputError]:
    """Problems travel with the pages, so that they are reported in order whatever the workers do."""
    from movetext.documents.images import load_pages

    for document in documents:
        if isinstance(document, InputError):
            yield document
            continue
        try:
            yield from load_pages(
                document.content, wanted.pages, colour=True, dpi=_PDF_DPI, name=document.name
            )
            yield _End(document.name, " in that region" * bool(wanted.regions))
        except InputError as error:
            yield error


def _read_page(
    page: Page | _End | InputError, wanted: Excerpt, flipped: bool | None, turn: str | None
) -> list[Diagram] | _End | InputError:
    from movetext.vision.diagram.report import read_diagrams

    if isinstance(page, _End | InputError):
        return page
    size = page.pixels.shape[1], page.pixels.shape[0]
    found = [(wanted.region_of(one.box, size), one) for one in read_diagrams(page, flipped, turn)]
    return [one for at in range(len(wanted.regions) or 1) for region, one in found if region == at]


def _collect(
    outcomes: Iterable[list[Diagram] | _End | InputError],
    total: int,
    only: _Document | None,
    on_problem: Callable[[MovetextError], None] | None,
    on_progress: Callable[[int, int], None] | None,
) -> Iterator[Diagram]:
    done = found = found_earlier = 0
    nothing = NothingFoundError("no picture was given")
    for outcome in outcomes:
        if isinstance(outcome, list):
            done, found = done + 1, found + len(outcome)
            yield from outcome
            if on_progress:
                on_progress(done, total)
            continue
        if isinstance(outcome, InputError):
            if not on_problem:
                raise outcome
            on_problem(outcome)
        elif found == found_earlier:
            ending = advice_on_a_sheet(only.content) if only else ""
            nothing = NothingFoundError(
                say("{name}: no chess diagram found", name=outcome.name) + advice(outcome.where) + ending
            )
            if on_problem:
                on_problem(nothing)
        found_earlier = found
    if not found and not on_problem:
        raise nothing
