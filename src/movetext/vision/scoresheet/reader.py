"""Read one page: find its grid, and run the recogniser over every cell."""

from __future__ import annotations

import cv2
import numpy as np

from movetext.documents.images import Page
from movetext.errors import InputError, NothingFoundError
from movetext.record.diagnostics import Place
from movetext.vision.scoresheet.arrays import Array
from movetext.vision.scoresheet.cells.alphabet import PITCH
from movetext.vision.scoresheet.cells.recogniser import crop_cells, likeliest_text, recognise
from movetext.vision.scoresheet.fields.qr import read_code
from movetext.vision.scoresheet.fields.remarks import has_moves, is_descriptive
from movetext.vision.scoresheet.grid.layout import Layout, Slot, find_grid, moves_beyond
from movetext.vision.scoresheet.grid.table import Table, find_tables
from movetext.vision.scoresheet.sheet import Sheet, SheetCell, page_name

# Each cell is read at these drops and zooms. None moves the writing sideways, so the frames can be averaged.
_VIEWS = ((0.0, 1.0), (-0.07, 1.1), (0.08, 0.92))
_HEADER_HEIGHT = 0.42  # of the table's width


def read_sheet(page: Page) -> Sheet:
    name = page_name(page.input, page.number)
    grid = find_grid(find_tables(page.pixels))
    if grid is None:
        raise NothingFoundError(
            f"{name}: no scoresheet found. Photograph the sheet from "
            "above, in even light, so that its grid of moves is sharp and fills most of the picture"
        )
    table, layout = grid[0].table, grid[1]
    slots = [(slot.row, slot.span) for slot in layout.slots]
    readings = [recognise(crop_cells(table.ink, slots, *view)) for view in _VIEWS]
    matrices = np.mean([reading.characters for reading in readings], axis=0)
    features = np.mean([reading.features for reading in readings], axis=0).astype(np.float16)

    def place(slot: Slot) -> Place:
        corners = table.corners(*slot.span, slot.row * PITCH, (slot.row + 1) * PITCH)
        return Place(page.input, page=page.number, box=table.box(corners))

    cells = tuple(
        SheetCell(place(slot), likeliest_text(frames), frames, seen, slot.spare)
        for slot, frames, seen in zip(layout.slots, matrices, features, strict=True)
    )
    if is_descriptive(cells):
        raise InputError(f"{name}: the moves are in descriptive notation; type them in for `movetext repair`")
    if not has_moves(cells):
        raise NothingFoundError(f"{name}: no scoresheet found, only a grid with no moves in it")
    outline = _header_outline(table, layout)
    header = table.box(outline)
    cropped = min(header[2:]) < 2 * min((cells[0].place.box or header)[2:])
    beyond = moves_beyond(*grid)
    return Sheet(
        page.input,
        page.number,
        table.rotation(),
        header=None if cropped else header,
        cells=cells,
        beyond=place(beyond) if beyond else None,
        code="" if cropped else read_code(page.pixels, outline),
    )


def _header_outline(table: Table, layout: Layout) -> Array:
    """The page's corners of the area above the grid, found by carrying the grid's perspective upwards."""
    left, right = layout.blocks[0][0][0], layout.blocks[-1][1][1]
    top, bottom = layout.rows.start * PITCH, layout.rows.stop * PITCH
    flat = np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)
    warp = cv2.getPerspectiveTransform(flat, table.corners(left, right, top, bottom))
    above = top - _HEADER_HEIGHT * (right - left)
    left, right = left - 2 * PITCH, right + 1.5 * PITCH
    area = np.array([[[left, above], [right, above], [right, top], [left, top]]], np.float32)
    outline: Array = np.nan_to_num(cv2.perspectiveTransform(area, warp)[0])
    return outline
