"""Sort the sheets of a round into games: join each player's pages, then pair the two players' copies."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import combinations, product

import numpy as np

from movetext.decoding.decoder import decode
from movetext.decoding.evidence import Evidence
from movetext.vision.scoresheet.cells.language import likeliest_language
from movetext.vision.scoresheet.cells.scores import WEIGHTS, copy_of, is_full, written_part
from movetext.vision.scoresheet.game import cells_of
from movetext.vision.scoresheet.sheet import Sheet

Pages = list[Sheet]

_QUICK_BEAM = 300
_OPENING_CELLS = 16
_ALIKE = 0.3  # the share of squares that two copies must have in common, in the later half of the game


def _fits(pages: Sequence[Sheet], lang: str | None, cells: int | None = None) -> list[float]:
    """For each written cell, how far the likeliest game falls short of what the cell seems to say."""
    record = [cell for page in pages for cell in written_part(page)][:cells]
    copy = copy_of(record, lang or likeliest_language(record))
    fits = [WEIGHTS.floor] * len(record)
    for step in decode(Evidence((copy,)), width=_QUICK_BEAM).steps:
        if step.cells[0] is not None:
            fits[step.cells[0]] = step.fits[0]
    return [fit for fit, cell in zip(fits, copy.cells, strict=True) if cell.after_end < -3]


def _agreement(fits: Sequence[float]) -> float:
    return sum(fit > -3 for fit in fits) / max(len(fits), 1)


def opens_a_game(sheet: Sheet, lang: str | None) -> bool:
    return _agreement(_fits([sheet], lang, _OPENING_CELLS)) > 0.7


def _may_be_one_game(first: Sequence[Sheet], second: Sequence[Sheet]) -> bool:
    return all(
        one.tags[name] == other.tags[name]
        for one, other in product(first, second)
        for name in {*one.tags} & {*other.tags}
    )


def _likeness_of_hands(first: Sheet, second: Sheet) -> float:
    """From -1 to 1. It tells which of a game's two second sheets goes with which first one."""
    hands = [
        sum(cell.features.astype("f").max(0) for cell in written_part(sheet)) for sheet in (first, second)
    ]
    return float(np.corrcoef(hands)[0, 1])


def _joined(sheets: Sequence[Sheet], lang: str | None) -> list[Pages]:
    """Each player's pages. A page that opens no game goes after the full one whose game it continues."""
    copies = [[sheet] for sheet in sheets if opens_a_game(sheet, lang)]
    loose = [sheet for sheet in sheets if [sheet] not in copies]

    @cache
    def merit(pages: tuple[Sheet, ...], sheet: Sheet) -> float:
        if not (is_full(pages[-1]) and _may_be_one_game(pages, [sheet])):
            return 0
        alone = _fits([sheet], lang)
        agreement = _agreement(_fits([*pages, sheet], lang)[-len(alone) :])
        if agreement < max(0.55, _agreement(alone) + 0.1):
            return 0
        follows = sheets.index(sheet) == sheets.index(pages[-1]) + 1
        return agreement + 0.1 * follows + _likeness_of_hands(pages[-1], sheet)

    while loose:
        # A first page that is hard to read is loose too, and may have a second.
        choices = [
            (pages, sheet)
            for pages in copies + [[one] for one in loose]
            for sheet in loose
            if sheet not in pages
        ]
        best = max(choices, key=lambda choice: merit(tuple(choice[0]), choice[1]), default=None)
        if best is None or merit(tuple(best[0]), best[1]) <= 0:
            break
        pages, sheet = best
        if pages not in copies:
            loose.remove(pages[0])
            copies.append(pages)
        loose.remove(sheet)
        pages.append(sheet)
    return sorted(copies + [[sheet] for sheet in loose], key=lambda pages: sheets.index(pages[0]))


def _squares(pages: Sequence[Sheet]) -> list[str]:
    """Where each move goes, which reads alike in every language."""
    texts = (re.findall(r"[a-h][1-8]|O-?O", cell.text) for cell in cells_of(pages))
    return [found[-1] for found in texts if found]


def likeness(first: Sequence[Sheet], second: Sequence[Sheet]) -> float:
    """From 0 to 1. Games share openings, so the later half of the shorter record counts."""
    shorter, longer = sorted(map(_squares, (first, second)), key=len)
    blocks = SequenceMatcher(None, shorter, longer, autojunk=False).get_matching_blocks()
    half = len(shorter) // 2
    shared = sum(
        at >= half for a, b, size in blocks if size > 1 and abs(a - b) < 16 for at in range(a, a + size)
    )
    # Of a very short record, the later half is still the opening.
    return shared / max(len(shorter) - half, min(12, len(longer) / 2), 1)


def are_different_games(first: Sequence[Sheet], second: Sequence[Sheet]) -> bool:
    """Whether each record reads well as a game, and they have next to nothing in common."""
    if likeness(first, second) > _ALIKE / 3:
        return False
    fits = [_fits(pages, None) for pages in (first, second)]
    return all(len(each) > 24 and _agreement(each) > 0.9 for each in fits)


def _named_alike(first: Pages, second: Pages) -> bool:
    return {"White", "Black"} <= {*first[0].tags} and first[0].tags == second[0].tags


def sort_into_games(sheets: Sequence[Sheet], lang: str | None) -> list[list[Pages]]:
    """For each game, in the order of their first pages, its one or two copies."""
    copies = _joined(sheets, lang)
    merits = {
        (a, b): likeness(copies[a], copies[b]) + 0.2 * _named_alike(copies[a], copies[b])
        for a, b in combinations(range(len(copies)), 2)
        if _may_be_one_game(copies[a], copies[b])
    }
    games, single = [], set(range(len(copies)))
    for pair in sorted(merits, key=lambda pair: -merits[pair]):
        if merits[pair] >= _ALIKE and single.issuperset(pair):
            single -= set(pair)
            games.append(list(pair))
    return [[copies[at] for at in game] for game in sorted(games + [[at] for at in single])]
