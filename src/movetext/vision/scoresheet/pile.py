"""Sort the sheets of a round into games: join each player's pages, then gather each game's copies."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache
from itertools import combinations, permutations, product

import numpy as np

from movetext.decoding.decoder import decode
from movetext.decoding.evidence import Evidence
from movetext.vision.scoresheet.cells.language import likeliest_language
from movetext.vision.scoresheet.cells.scores import WEIGHTS, copy_of, is_full, written_part
from movetext.vision.scoresheet.cells.texts import spells_move
from movetext.vision.scoresheet.game import cells_of, same_writing
from movetext.vision.scoresheet.sheet import Sheet

Pages = list[Sheet]

_QUICK_BEAM = 300
_OPENING_CELLS = 16
_ALIKE = 0.3  # the share of squares that two copies must have in common, in the later half of the game


def _fits(pages: Sequence[Sheet], lang: str | None, cells: int | None = None) -> list[float]:
    """For each written cell, how far the likeliest game falls short of what the cell seems to say."""
    record = [cell for page in pages for cell in written_part(page.cells)][:cells]
    copy = copy_of(record, lang or likeliest_language(record))
    fits = [WEIGHTS.floor] * len(record)
    for step in decode(Evidence((copy,)), width=_QUICK_BEAM).steps:
        if step.cells[0] is not None:
            fits[step.cells[0]] = step.fits[0]
    return [fit for fit, cell in zip(fits, copy.cells, strict=True) if cell.after_end < -3]


def _agreement(fits: Sequence[float]) -> float:
    return sum(fit > -3 for fit in fits) / max(len(fits), 1)


def opens_a_game(sheet: Sheet, lang: str | None) -> bool:
    return (sheet.first_move or 1) == 1 and _agreement(_fits([sheet], lang, _OPENING_CELLS)) > 0.7


def _may_be_one_game(first: Sequence[Sheet], second: Sequence[Sheet]) -> bool:
    return all(
        one.tags[name] == other.tags[name]
        for one, other in product(first, second)
        for name in {*one.tags} & {*other.tags}
    )


def _likeness_of_hands(first: Sheet, second: Sheet) -> float:
    """From -1 to 1. It tells which of a game's two second sheets goes with which first one."""
    hands = [
        sum(cell.features.astype("f").max(0) for cell in written_part(sheet.cells))
        for sheet in (first, second)
    ]
    return float(np.corrcoef(hands)[0, 1]) if all(map(np.ndim, hands)) else 0


def joined(sheets: Sequence[Sheet], lang: str | None) -> list[Pages]:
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


def _likeness(first: list[str], second: list[str]) -> float:
    """From 0 to 1. Games share openings, so the later half of the shorter record counts."""
    shorter, longer = sorted((first, second), key=len)
    blocks = SequenceMatcher(None, shorter, longer, autojunk=False).get_matching_blocks()
    half = len(shorter) // 2
    shared = sum(
        at >= half for a, b, size in blocks if size > 1 and abs(a - b) < 16 for at in range(a, a + size)
    )
    # Of a very short record, the later half is still the opening.
    return shared / max(len(shorter) - half, min(12, len(longer) / 2), 1)


def are_different_games(first: Sequence[Sheet], second: Sequence[Sheet]) -> bool:
    """Whether each record reads well as a game, and they have next to nothing in common."""
    if _likeness(_squares(first), _squares(second)) > _ALIKE / 3:
        return False
    fits = [_fits(pages, None) for pages in (first, second)]
    return all(len(each) > 24 and _agreement(each) > 0.9 for each in fits)


def gathered(copies: Sequence[Pages], boards: Sequence[int | None]) -> list[list[int]]:
    """The copies of each game, by their indices. `boards` has those that a copy's header alone makes sure."""
    squares = list(map(_squares, copies))

    @cache
    def merit(a: int, b: int) -> float:
        one, other = copies[a], copies[b]
        if not _may_be_one_game(one, other) or len({boards[a], boards[b]} - {None}) > 1:
            return -1
        if any(
            _is_twin(page, twin) for page, twin in product(one, other) if (page, twin) != (one[0], other[0])
        ):
            return 1
        named = {"White", "Black"} <= {*one[0].tags} and one[0].tags == other[0].tags
        if boards[a] is not None and boards[a] == boards[b] and not are_different_games(one, other):
            return _ALIKE + _likeness(squares[a], squares[b])
        return _likeness(squares[a], squares[b]) + 0.2 * named

    games = [[at] for at in range(len(copies))]
    for a, b in sorted(combinations(range(len(copies)), 2), key=lambda pair: -merit(*pair)):
        first, second = (next(game for game in games if at in game) for at in (a, b))
        # Short games can be much alike, so a third copy must be more so.
        least = _ALIKE if len(first) + len(second) == 2 else 2 * _ALIKE
        if (
            first is not second
            and merit(a, b) >= least
            and all(merit(*sorted(pair)) >= 0 for pair in product(first, second))
        ):
            games.remove(second)
            first += second
    return sorted(map(sorted, games))


def _agreeing(page: Sheet, other: Sheet) -> float:
    """The share of the moves that stand in the same cells."""
    pairs = [pair for pair in zip(page.cells, other.cells, strict=False) if any(map(spells_move, pair))]
    return sum(a.text == b.text for a, b in pairs) / max(len(pairs), 8)


def _is_twin(page: Sheet, other: Sheet) -> bool:
    return len(page.cells) == len(other.cells) and _agreeing(page, other) > 0.6


def _merged(kept: Pages, other: Pages) -> Pages:
    """One copy from two photos of it: of each cell, the clearer picture."""

    def clearer(page: Sheet) -> Sheet:
        twin = next((twin for twin in other if _is_twin(page, twin)), None)
        if twin is None:
            return page
        pairs = zip(page.cells, twin.cells, strict=True)
        cells = (max(pair, key=lambda cell: (spells_move(cell), cell.clarity)) for pair in pairs)
        return replace(page, cells=tuple(cells), marks=page.marks or twin.marks)

    return [clearer(page) for page in kept]


def two_at_most(copies: Sequence[Pages]) -> list[Pages]:
    """The decoder takes two copies. Further ones are merged into those of the same hand."""
    left = list(copies)

    def is_later_page(pages: Pages) -> bool:
        return any(_is_twin(pages[0], page) for copy in left if copy is not pages for page in copy[1:])

    def moves(pages: Pages) -> int:
        return sum(spells_move(cell) for page in pages for cell in page.cells)

    while len(left) > 2 or any(map(is_later_page, left)):
        spare = [pages for pages in left if is_later_page(pages)]
        kept, other = max(
            (
                pair
                for pair in permutations(left, 2)
                if (pair[1] in spare if spare else moves(pair[0]) >= moves(pair[1]))
            ),
            key=lambda pair: max(
                same_writing(page, pair[1][0]) + _agreeing(page, pair[1][0]) for page in pair[0]
            ),
        )
        left = [_merged(kept, other) if pages is kept else pages for pages in left if pages is not other]
    return left
