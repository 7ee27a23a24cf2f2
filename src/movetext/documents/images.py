"""Pictures and PDFs to pages of pixels."""

from __future__ import annotations

import io
import math
import os
import sys
import threading
import warnings
from collections.abc import Container, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from movetext.documents import pdfium
from movetext.errors import IN_BROWSER, InputError, LimitError, MissingExtraError, require
from movetext.files.kinds import Kind, kind_of
from movetext.files.pictures import source_name
from movetext.messages import advice, joined, say

Source = str | os.PathLike[str] | bytes | IO[bytes]
Pixels = NDArray[np.uint8]
Size = tuple[int, int]

MAX_PIXELS = 52_000_000 if IN_BROWSER else 120_000_000
_USUAL_DPI = 200
_ROWS_AT_ONCE = 256
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP")
_WARNINGS_LOCK = threading.Lock()

# Pillow's default warns below our limit, which is checked before any decoding.
if Image.MAX_IMAGE_PIXELS is not None:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)


@dataclass(frozen=True, slots=True, eq=False)
class Page:
    """One upright picture: `pixels` is height x width (grey) or height x width x 3 (RGB)."""

    input: str
    number: int
    pixels: Pixels


def load_pages(
    source: Source,
    pages: Container[int] | None = None,
    *,
    colour: bool = False,
    dpi: float = _USUAL_DPI,
    name: str | None = None,
) -> Iterator[Page]:
    """Yield the pages one at a time. `pages` picks some by number, from 1; `dpi` applies to PDFs."""
    name = name or source_name(source)
    with _open(source, name) as document:
        for number in range(1, document.count + 1):
            if pages is None or number in pages:
                with _as_input_error(
                    say("{name}, page {page}", name=name, page=number) if document.count > 1 else name
                ):
                    pixels = _to_pixels(document.page(number - 1, dpi, colour), colour)
                yield Page(name, number, pixels)


def small_page(source: Source, number: int, longest_side: int, name: str) -> tuple[Image.Image, Size] | None:
    """A page in RGB to look at, and the size that `load_pages` gives it. None if there is no such page."""
    with _open(source, name) as document, _as_input_error(name):
        if not 1 <= number <= document.count:
            return None
        image, size = document.small_page(number - 1, longest_side)
        image = _flattened(image, "RGB")
        image.thumbnail((longest_side, longest_side), Image.Resampling.BILINEAR)
        return image, size


def count_pages(source: Source, *, name: str | None = None) -> int:
    """The number of pages, without decoding any. A stream that cannot seek is used up."""
    with _open(source, name or source_name(source)) as document:
        return document.count


@cache
def _load_heif_decoder() -> None:
    """pillow-heif's wheels hold a GPL encoder, so the packed app has a build without it."""
    require("vision", "pi_heif" if getattr(sys, "frozen", False) else "pillow_heif").register_heif_opener()


class _Picture:
    def __init__(self, stream: IO[bytes], formats: tuple[str, ...]) -> None:
        # `page` refuses an oversized picture by name; Pillow need not warn of it first.
        with (
            _WARNINGS_LOCK,
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
        ):
            self._image = Image.open(stream, formats=formats)
        # Further frames of other formats are previews, depth maps or animation.
        self.count: int = getattr(self._image, "n_frames", 1) if self._image.format == "TIFF" else 1

    def _turned_to(self, index: int) -> Image.Image:
        if self.count > 1:
            self._image.seek(index)
        if self._image.width * self._image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        return self._image

    def page(self, index: int, dpi: float, colour: bool) -> Image.Image:
        image = self._turned_to(index)
        if not colour:
            image.draft("L", image.size)  # a JPEG's colours are then never decoded
        ImageOps.exif_transpose(image, in_place=True)
        return image

    def small_page(self, index: int, longest_side: int) -> tuple[Image.Image, Size]:
        """A JPEG is decoded at a half or a quarter of its size, if that is nearly enough."""
        image = self._turned_to(index)
        full, scale = image.size, min(1, 0.75 * longest_side / max(image.size))
        image.draft(None, (math.ceil(full[0] * scale), math.ceil(full[1] * scale)))
        drafted = image.size
        ImageOps.exif_transpose(image, in_place=True)
        return image, full if image.size == drafted else (full[1], full[0])


class _Pdf:
    def __init__(self, stream: IO[bytes], cleanup: ExitStack) -> None:
        self._document = pdfium.Document(stream)
        cleanup.callback(self._document.close)
        self.count = self._document.count

    def small_page(self, index: int, longest_side: int) -> tuple[Image.Image, Size]:
        image = self.page(index, _USUAL_DPI, True)
        return image, image.size

    def page(self, index: int, dpi: float, colour: bool) -> Image.Image:
        with self._document.page(index) as page:
            bitmap = page.render(scale=min(dpi / 72, pdfium.LONGEST_SIDE / math.ceil(max(page.get_size()))))
            image: Image.Image = bitmap.to_pil().copy()
            bitmap.close()
        return image


def _stream(source: Source) -> AbstractContextManager[IO[bytes]]:
    if isinstance(source, str | os.PathLike):
        return open(source, "rb")
    return io.BytesIO(source) if isinstance(source, bytes) else _borrowed(source)


@contextmanager
def _borrowed(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """The caller's stream, left open and where it was."""
    start = stream.tell() if stream.seekable() else None
    try:
        yield stream if start == 0 else io.BytesIO(stream.read())
    finally:
        if start is not None and not stream.closed:
            stream.seek(start)


@contextmanager
def _open(source: Source, name: str) -> Iterator[_Picture | _Pdf]:
    with ExitStack() as cleanup:
        with _as_input_error(name):
            stream = cleanup.enter_context(_stream(source))
            if not stream.seekable():  # a named pipe
                stream = io.BytesIO(stream.read())
            head = stream.read(1024)
            stream.seek(0)
            if not head:
                raise InputError(say("{name}: the file is empty", name=name))
            is_heif = kind_of(head) is Kind.HEIC
            if is_heif and IN_BROWSER:
                raise LimitError(say("{name}: this browser cannot open HEIC; save it as JPEG", name=name))
            if is_heif:
                _load_heif_decoder()
            formats = ("HEIF",) if is_heif else _FORMATS
            document = _Pdf(stream, cleanup) if kind_of(head) is Kind.PDF else _Picture(stream, formats)
        yield document


@contextmanager
def _as_input_error(place: str) -> Iterator[None]:
    try:
        yield
    except (pdfium.DamagedError, MissingExtraError) as error:
        raise InputError(joined(": ", (place, str(error)))) from error
    except InputError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise LimitError(
            say(
                "{name}: the picture is over {megapixels} megapixels",
                name=place,
                megapixels=MAX_PIXELS // 10**6,
            )
        ) from None
    except UnidentifiedImageError:
        raise InputError(
            say("{name}: not a picture (JPEG, PNG, HEIC, WebP, TIFF, GIF, BMP) or PDF", name=place)
            + advice("; movetext convert and movetext book read text and documents")
        ) from None
    except MemoryError:
        raise LimitError(say("{name}: not enough memory to open the picture", name=place)) from None
    except Exception as error:  # decoders raise nearly any type on damaged bytes
        cause = getattr(error, "strerror", None) or say("the file is damaged or locked") + advice(
            f" ({error})"
        )
        raise InputError(joined(": ", (place, cause))) from error


def _flattened(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep pixels to white rather than scale them.
        deep = np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0, neginf=0).clip(0)
        deep *= 255 / max(float(deep.max()), 1e-6)
        image = Image.fromarray(deep.round().astype(np.uint8))
    if "A" in image.getbands() or "transparency" in image.info:
        layer = image.convert("RGBA")
        image = Image.new(mode, layer.size, "white")
        image.paste(layer, mask=layer)
    return image if image.mode == mode else image.convert(mode)


def _to_pixels(image: Image.Image, colour: bool) -> Pixels:
    """In bands, as Pillow would make two more copies of the whole."""
    image = _flattened(image, "RGB" if colour else "L")
    width, height = image.size
    pixels = np.empty((height, width, 3) if colour else (height, width), np.uint8)
    for top in range(0, height, _ROWS_AT_ONCE):
        bottom = min(height, top + _ROWS_AT_ONCE)
        pixels[top:bottom] = np.asarray(image.crop((0, top, width, bottom)))
    return pixels
