"""Games written as bare moves, with no numbers to go by."""

from __future__ import annotations

from movetext.notation.dialect import dialects_for
from movetext.notation.written import fitting
from movetext.reading.prose.chain import Link
from movetext.reading.prose.page import Page
from movetext.reading.prose.runs import Run, Slot
from movetext.reading.tokens import Kind, looks_like_move
from movetext.rules import Position, boards

_OPENING_PLIES = 6
_SHARE_OF_MOVES = 0.6


def _opens_a_game(page: Page, line: list[int], start: Position, lang: str | None) -> bool:
    moves = [page.items[at].token.text for at in line[:_OPENING_PLIES]]
    format = "iccf" if page.style.iccf else "descriptive" if page.style.descriptive else "san"
    for dialect in dialects_for(format, moves, lang):
        board = start._board
        for move in moves:
            if not (codes := fitting(board, dialect.read(move))):
                break
            board = boards.after(board, codes[0])
        else:
            return True
    return False


def _lines_of_moves(page: Page) -> list[list[int]]:
    """The moves of each line that is mostly moves. Among them, a word that looks like one is one."""
    rows: list[list[int]] = []
    for at, item in enumerate(page.items):
        if item.gap or page.items[at - 1].kind is Kind.RESULT:
            rows.append([])
        if item.kind in (Kind.MOVE, Kind.GARBLED, Kind.WORD):
            rows[-1].append(at)
    lines: list[list[int]] = []
    for row in rows:
        sure = sum(page.items[at].kind is Kind.MOVE for at in row)
        moves = [
            at
            for at in row
            if page.items[at].kind is not Kind.WORD or looks_like_move(page.items[at].token.text)
        ]
        if (
            moves
            and (sure or lines)
            and (
                len(moves) >= _SHARE_OF_MOVES * len(row)
                or (lines and moves[0] == row[0])
                or moves[-3:] == row[-3:] != row
            )
        ):
            lines.append(moves)
    return lines


def unnumbered_games(page: Page, start: Position, lang: str | None) -> list[Link]:
    """Each game as one run. A long line that replays from the start is a game of its own."""
    lines = _lines_of_moves(page)
    if page.word_count > 20 + 3 * sum(map(len, lines)):
        return []
    opens = [_opens_a_game(page, line, start, lang) for line in lines]
    long_ones = [fresh for line, fresh in zip(lines, opens, strict=True) if len(line) > 2]
    one_a_line = sum(long_ones) > 1 and sum(opens) >= 0.8 * len(lines)
    runs: list[Run] = []
    for line, fresh in zip(lines, opens, strict=True):
        ended = runs and any(item.kind is Kind.RESULT for item in page.items[runs[-1].end : line[0]])
        after_a_break = page.items[line[0]].gap > 1 and len(line) > 2
        if not runs or ended or one_a_line or (fresh and (len(line) >= _OPENING_PLIES or after_a_break)):
            runs.append(Run(None))
        runs[-1].slots += [Slot(at, None) for at in line]
    return [Link(run, 1, 0, None) for run in runs]
