"""A scoresheet's page as the browser shows it: upright, in JPEG, and no larger than is useful."""

from __future__ import annotations

import io
from typing import NamedTuple

from movetext.errors import InputError, UsageError, require
from movetext.messages import say
from movetext.web.backend.uploads import Upload

Box = tuple[int, int, int, int]
_LONGEST_SIDE = 2400


class PagePicture(NamedTuple):
    jpeg: bytes
    rotation: int
    width: int
    height: int
    """Of the upright page at its full size, to which boxes refer."""

    def upright(self, box: Box) -> Box:
        """A box on the page as it was loaded, on the page as it is shown."""
        x, y, width, height = box
        return {
            0: box,
            90: (self.width - y - height, x, height, width),
            180: (self.width - x - width, self.height - y - height, width, height),
            270: (y, self.height - x - width, height, width),
        }[self.rotation]


def page_picture(upload: Upload, number: int, rotation: int) -> PagePicture:
    require("vision", "numpy", "PIL")
    from movetext.documents.images import small_page

    if rotation not in (0, 90, 180, 270):
        raise UsageError(f"a page turns by 0, 90, 180 or 270 degrees, not {rotation}")
    page = small_page(upload.data, number, _LONGEST_SIDE, upload.name)
    if page is None:
        raise InputError(say("{name} has no page {page}", name=upload.name, page=number))
    image, size = page
    width, height = size[::-1] if rotation % 180 else size
    jpeg = io.BytesIO()
    (image.rotate(-rotation, expand=True) if rotation else image).save(jpeg, "JPEG", quality=85)
    return PagePicture(jpeg.getvalue(), rotation, width, height)
