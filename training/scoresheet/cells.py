"""Cut labelled cells from the real training pages, with the current model's help in cleaning the labels."""

from __future__ import annotations

import argparse
import pickle
import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chess
import cv2
import numpy as np
import torch
from torch.nn import functional

from movetext.vision.scoresheet.cells.alphabet import COLUMN, PITCH
from movetext.vision.scoresheet.cells.recogniser import crop_cells, recognise
from movetext.vision.scoresheet.grid.layout import layouts
from movetext.vision.scoresheet.grid.survey import survey
from movetext.vision.scoresheet.grid.table import find_tables

from .canvas import Sample
from .games import PERSONAL_USE, Record, held_out, records

LETTERS = {"en": "KQRBN", "de": "KDTLS", "es": "RDTAC", "ca": "RDTAC", "pt": "RDTBC"}
REPEATS = {"hcs": 1, "epfl": 2}
"""How often a source's cells are drawn; 3 for the rest. The small sources have the most writers."""


def spellings(text: str) -> list[str]:
    """The ways in which a labelled move may really stand on the sheet, the label itself first."""
    text = text.replace("0", "O")
    forms = [text, text.replace("x", ""), re.sub(r"^([a-h])x([a-h])[1-8]", r"\1\2", text)]
    forms += [
        re.sub(r"^([a-h]x[a-h])[1-8]", r"\1", text),
        re.sub(r"^[a-h]x", "x", text),
        text.replace("=", ""),
    ]
    forms += [re.sub(r"^([A-Z])[a-h1-8](x?[a-h][1-8])", r"\1\2", text)]
    forms += [form.rstrip("+#") for form in forms] + [text.rstrip("+#") + "+"]
    return [form for form in dict.fromkeys(forms) if form and set(form) <= set(COLUMN)]


def candidates(record: Record, copy: int) -> dict[int, list[str]]:
    """For each labelled cell, its label's spellings and then those of the move that was played."""
    written = (record.get("written_copies") or [record["written"]] * (copy + 1))[copy] or []
    found = {cell: spellings(text) for cell, text in enumerate(written) if text}
    board, letters = chess.Board(), str.maketrans("KQRBN", LETTERS[record["lang"]])
    cells = record["cell_of_ply"][copy] if "cell_of_ply" in record else range(len(record["uci"]))
    for cell, move in zip(cells or (), record["uci"], strict=False):
        san = board.san_and_push(chess.Move.from_uci(move))
        if cell is not None and (cell in found or not written):
            found[cell] = found.get(cell, []) + spellings(san.translate(letters))
    return {cell: texts for cell, texts in found.items() if texts}


def losses(frames: np.ndarray, texts: list[str]) -> np.ndarray:
    logs = torch.from_numpy(np.log(frames + 1e-12))[:, None].expand(-1, len(texts), -1)
    targets = torch.tensor([COLUMN[character] for character in "".join(texts)], dtype=torch.long)
    lengths = [len(text) for text in texts]
    return functional.ctc_loss(logs, targets, [len(frames)] * len(texts), lengths, reduction="none").numpy()


def page_cells(data: Path, work: Path, page: str) -> list[list[Sample]]:
    """The unlabelled cells of an upright page: as found, and without a spare row at either end."""
    saved = work / "grids" / f"{Path(page).stem}.pickle"
    if not saved.exists():
        tables = [
            t for t in find_tables(cv2.imread(str(data / page), cv2.IMREAD_GRAYSCALE)) if t.rotation() == 0
        ]
        saved.parent.mkdir(exist_ok=True)
        saved.write_bytes(
            pickle.dumps((tables[0].ink, next(layouts(survey(tables[0])), None)) if tables else (None, None))
        )
    ink, layout = pickle.loads(saved.read_bytes())
    if layout is None:
        return []
    slots = np.array(layout.slots).reshape(len(layout.blocks), -1, 2)
    starts = [0, 1] if slots[0, 0, 0].spare else [0]
    ends = [None, -1] if slots[0, -1, 0].spare else [None]
    return [
        [Sample(ink, *slot.span, slot.row * PITCH, None) for slot in slots[:, start:end].ravel()]
        for start in starts
        for end in ends
    ]


def label(
    cells: list[Sample], texts: dict[int, list[str]], first: int, doubt: float
) -> list[tuple[Sample, float]]:
    """Give each labelled cell its likeliest spelling; return those cells, and their losses."""
    known = [(cell, texts[at]) for at, cell in enumerate(cells, first) if at in texts]
    if not known:
        return []
    crops = crop_cells(cells[0].ink, [(cell.top / PITCH, (cell.left, cell.right)) for cell, _ in known])
    found = []
    for (cell, options), frames in zip(known, recognise(crops).characters, strict=True):
        costs = losses(frames, options)
        best = int(np.argmin(costs + doubt * (np.array(options) != options[0])))
        cell.text = options[best]
        found.append((cell, float(costs[best])))
    return found


def labelled(data: Path, work: Path, record: Record, doubt: float) -> Iterator[tuple[Sample, float]]:
    for copy, pages in enumerate(record["copies"]):
        texts = candidates(record, copy)
        if record["source"] == "epfl":  # whole games: the rest of the sheet is empty
            texts |= {cell: [""] for cell in range(max(texts) + 5, 100, 12)}
        for number, page in enumerate(pages):
            ways = [label(cells, texts, 120 * number, doubt) for cells in page_cells(data, work, page)]
            best = min(filter(None, ways), key=lambda way: np.mean([loss for _, loss in way]), default=[])
            if best and np.median([loss for _, loss in best]) < 8:
                yield from best
            elif texts:
                print(page, "does not fit its labels")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--doubt", type=float, default=2, help="the loss by which a label must be beaten")
    parser.add_argument("--worst", type=float, default=12, help="drop cells whose loss is above this")
    parser.add_argument("--all", action="store_true", help="include the games held out for tuning")
    options = parser.parse_args()
    torch.set_num_threads(1)
    games = [record for record in records(options.data) if record["id"] not in PERSONAL_USE]
    with ThreadPoolExecutor(2) as pool:
        found = pool.map(lambda game: list(labelled(options.data, options.work, game, options.doubt)), games)
    kept: list[Sample] = []
    counts: Counter[tuple[str, str]] = Counter()
    for game, cells in zip(games, found, strict=True):
        good = [cell for cell, loss in cells if loss < options.worst]
        group = (game["source"] if game["kind"] != "photo" else "assorted") + " held out" * held_out(game)
        likely = sum(loss < 0.7 for _, loss in cells)
        counts.update({(group, "cells"): len(cells), (group, "kept"): len(good), (group, "likely"): likely})
        if options.all or not held_out(game):
            kept += good * REPEATS.get(game["source"], 3)
    print(*(f"{group} {name}: {count}" for (group, name), count in sorted(counts.items())), sep="\n")
    (options.work / "cells.pickle").write_bytes(pickle.dumps(kept))


if __name__ == "__main__":
    main()
