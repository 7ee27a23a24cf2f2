"""Any file or folder that holds a book, to its blocks, with every picture read. Pages go to the workers."""

from __future__ import annotations

import os
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from movetext.batch.workers import default_jobs, ordered_map
from movetext.documents.blocks import Block, Board, Picture, Role, Spot, Text
from movetext.documents.containers import blocks_of, is_container, is_pdf
from movetext.documents.fragments import Fragment, PrintedPage
from movetext.documents.paragraphs import page_blocks
from movetext.errors import InputError, MissingExtraError, UsageError, require
from movetext.files.encodings import decode, wide_encoding
from movetext.reading.book.font_boards import find_font_boards
from movetext.reading.book.text_boards import find_drawings, read_drawings
from movetext.reading.book.word_boards import find_word_boards

if TYPE_CHECKING:
    from movetext.documents.images import Pixels

Item = TypeVar("Item")
Result = TypeVar("Result")

_LONGEST_SIDE = 2600  # pixels; a photo of a page is read no better for being larger
_MOST_DEFAULT_JOBS = 4  # each holds a page and the networks' workings
_SMALLEST_BOARD = 64


class Workers(NamedTuple):
    jobs: int | None
    scheduler: str | None
    on_progress: Callable[[int, int], None]

    def map(self, function: Callable[[Item], Result], items: Iterable[Item], total: int) -> Iterator[Result]:
        jobs = self.jobs or min(default_jobs(), _MOST_DEFAULT_JOBS)
        for done, result in enumerate(ordered_map(function, items, jobs, self.scheduler) if total else (), 1):
            self.on_progress(done, total)
            yield result


@dataclass(slots=True)
class Contents:
    blocks: list[Block]
    is_plain: bool = False
    """It is a text file, whose lines have columns."""
    unread: list[tuple[Spot, str]] = field(default_factory=list)
    """Pictures and pages that could not be read, and why."""


class _Scan(NamedTuple):
    number: int
    pixels: Pixels
    scale: float = 1
    """By how much it was reduced."""
    hidden_text: list[Fragment] | None = None
    """Text that the file brings, to be used instead of recognising it."""


def _need_vision() -> None:
    require("vision", "cv2", "onnxruntime", "PIL")


def _reduced(number: int, pixels: Pixels) -> _Scan:
    import cv2

    scale = min(1, _LONGEST_SIDE / max(pixels.shape))
    reduced = cv2.resize(pixels, None, None, scale, scale, cv2.INTER_AREA) if scale < 1 else pixels
    return _Scan(number, reduced.astype("uint8", copy=False), scale)


def _read_scan(scan: _Scan) -> list[PrintedPage]:
    from movetext.vision.scanned_page import boards_on, pages_on

    if scan.hidden_text is None:
        return pages_on(scan.pixels, scan.number, scan.scale)
    boards = boards_on(scan.pixels, scan.number)
    texts = [text for text in scan.hidden_text if not any(map(text.is_lettering_of, boards))]
    return [PrintedPage(scan.number, boards + texts)]


def _read_scans(scans: Iterable[_Scan], total: int, workers: Workers) -> list[PrintedPage]:
    _need_vision()
    from movetext.vision.scanned_page import bring_to_one_scale

    pages = [page for found in workers.map(_read_scan, scans, total) for page in found]
    bring_to_one_scale(pages)
    return pages


def _illegible(pages: Iterable[PrintedPage]) -> list[tuple[Spot, str]]:
    numbers = dict.fromkeys(page.number for page in pages if not page.is_legible)
    return [
        (Spot(None, number), "its print is blurred, or is not in Latin or Greek letters")
        for number in numbers
    ]


def _read_picture(task: tuple[bytes | str, Spot]) -> list[Board] | str:
    """The boards in a picture, or why it cannot be read."""
    content, spot = task
    if isinstance(content, str):
        return content
    from movetext.documents.images import load_pages
    from movetext.vision.diagram.pooling import board_of
    from movetext.vision.diagram.reader import read_boards

    try:
        pixels = next(load_pages(content, name="a picture")).pixels
    except InputError as error:
        return str(error)
    boards = read_boards(pixels) if min(pixels.shape) >= _SMALLEST_BOARD else []
    return [board_of(seen, _within(spot, seen.grid.box(pixels.shape), pixels.shape)) for seen in boards]


def _within(spot: Spot, box: tuple[int, int, int, int], shape: tuple[int, ...]) -> Spot:
    """Where a part of a picture stands on the page."""
    if not spot.box:
        return spot
    scale = spot.box[2] / shape[1]
    left, top, width, height = (round(side * scale) for side in box)
    return spot._replace(box=(spot.box[0] + left, spot.box[1] + top, width, height))


def _told_board(picture: Picture) -> Board | None:
    """The board that a picture's letters or alternative text give."""
    lines = picture.label.split("\n")
    told = [board for *_, board in (*find_font_boards(lines), *find_word_boards(picture.label))]
    told += (
        [board for board in read_drawings(list(find_drawings(lines))) if board.squares.strip(".")]
        if not told and len(lines) > 7
        else []
    )
    # Where its letters leave a doubt, the picture settles it.
    return (
        replace(told[0], spot=picture.spot) if told and not (told[0].guesses and picture.spot.box) else None
    )


def _with_boards(blocks: Iterable[Block], workers: Workers) -> Contents:
    """Put the boards in each picture in its place."""
    blocks = [(isinstance(block, Picture) and _told_board(block)) or block for block in blocks]
    pictures = [block for block in blocks if isinstance(block, Picture)]

    def task(picture: Picture) -> tuple[bytes | str, Spot]:
        try:
            _need_vision()
            return picture.load(), picture.spot
        except (InputError, MissingExtraError) as error:
            return str(error), picture.spot

    found, contents = workers.map(_read_picture, map(task, pictures), len(pictures)), Contents([])
    for block in blocks:
        boards = next(found) if isinstance(block, Picture) else [block]
        if isinstance(boards, str):
            contents.unread.append((block.spot, boards))
        else:
            contents.blocks += boards
    return contents


def _pdf_contents(file: bytes | str, pages: Container[int], workers: Workers) -> Contents:
    from movetext.documents.pdf import is_scan, printed_page, render_page
    from movetext.documents.pdfium import Document

    document = Document(file)
    chosen = [index for index in range(document.count) if index + 1 in pages]
    if not chosen:
        raise InputError(f"none of the pages asked for is there; the last is page {document.count}")
    printed = {index: printed_page(document, index) for index in chosen}
    scans = [index for index in chosen if is_scan(document, index)]

    def scan(index: int) -> _Scan:
        from movetext.vision.printed import is_installed

        hidden = [fragment for fragment in printed[index].fragments if fragment.text]
        if not (is_installed() or any(one.text for page in printed.values() for one in page.fragments)):
            require("ocr", "rapidocr")
        pixels = render_page(document, index)
        return _reduced(index + 1, pixels) if is_installed() else _Scan(index + 1, pixels, 1, hidden)

    leaves = _read_scans(map(scan, scans), len(scans), workers) if scans else []
    leaves += [printed[index] for index in set(chosen) - set(scans)]
    leaves.sort(key=lambda leaf: leaf.number)
    title = [Text(document.title, Role.TITLE)] * bool(document.title)
    contents = _with_boards([*title, *page_blocks(leaves)], workers)
    contents.unread += _illegible(leaves)
    return contents


def photo_contents(
    photos: Sequence[tuple[str, str | bytes]], pages: Container[int], workers: Workers
) -> Contents:
    """A book that was photographed page by page. Each photo is a name, and a path or its content."""
    _need_vision()
    from movetext.documents.images import count_pages, load_pages

    unread: list[tuple[Spot, str]] = []
    leaves: list[tuple[str, str | bytes, int]] = []
    for name, content in photos:
        try:
            leaves += [(name, content, frame + 1) for frame in range(count_pages(content, name=name))]
        except InputError:
            leaves.append((name, content, 1))  # it keeps its number, and is reported in its turn
    chosen = [(number, *leaf) for number, leaf in enumerate(leaves, 1) if number in pages]

    def scans() -> Iterator[_Scan]:
        for number, name, content, frame in chosen:
            try:
                yield _reduced(number, next(load_pages(content, [frame], name=name)).pixels)
            except InputError as error:
                unread.append((Spot(None, number), str(error)))

    printed = _read_scans(scans(), len(chosen), workers)
    if not printed:
        raise InputError(
            unread[0][1]
            if unread
            else f"none of the pages asked for is there; the last is page {len(leaves)}"
        )
    return Contents(list(page_blocks(printed)), unread=unread + _illegible(printed))


def file_contents(
    data: bytes, path: str | None, encoding: str | None, pages: Container[int] | None, workers: Workers
) -> Contents:
    """A PDF is read from `path` if there is one; a web page's pictures lie beside it."""
    if is_pdf(data[:1024]):
        return _pdf_contents(path or data, pages or range(1, 1 << 30), workers)
    if pages:
        raise UsageError("pages can be chosen in a PDF or a folder of photos only")
    if not data.startswith(b"PK\x03\x04") and (encoding := encoding or wide_encoding(data)):
        data = data.decode(encoding, "replace").encode("utf-8", "replace")
    if is_container(data) or data.startswith(b"PK\x03\x04"):
        folder = path and os.path.dirname(os.path.abspath(path))
        return _with_boards(blocks_of(data, already_utf8=bool(encoding), folder=folder), workers)
    head = data[:4096].rstrip(b"\0")
    if sum(code < 9 or 13 < code < 26 for code in head) > max(2, len(head) // 50):
        raise InputError("is no book: neither text, HTML, EPUB, DOCX, PDF nor a picture of a page")
    text = decode(data)[0].removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Contents([Text(text, Role.PREFORMATTED, Spot(1))], is_plain=True)
