"""Games written as bare moves, with no numbers to go by."""

from __future__ import annotations

import re
from collections.abc import Sequence

from movetext.notation.dialect import Dialect, dialects_for
from movetext.reading.draft import notation_of
from movetext.reading.prose.chain import Link
from movetext.reading.prose.layout import NEW_PARAGRAPH
from movetext.reading.prose.page import Page
from movetext.reading.prose.runs import Run, Slot
from movetext.reading.tokens import Kind, looks_like_move
from movetext.record.record import MAX_PLIES
from movetext.rules import Position, boards
from movetext.rules.written import fitting

_ENGLISH = Dialect()
_OPENING_PLIES = 6
_PLIES_AMONG_NUMBERED_GAMES = 4
_SHARE_OF_MOVES = 0.6
_WRAPPED_LINE = 60  # characters


class _Finder:
    def __init__(self, page: Page, start: Position, lang: str | None) -> None:
        self.page, self.items, self.start, self.lang = page, page.items, start, lang

    def replays(self, line: Sequence[int]) -> bool:
        moves = [self.items[at].token.text for at in line]
        english = all(map(_ENGLISH.read, moves)) and not self.lang
        for dialect in (
            [_ENGLISH] if english else dialects_for(notation_of(moves, self.page.style), moves, self.lang)
        ):
            board = self.start._board
            for move in moves:
                if not (codes := fitting(board, dialect.read(move))):
                    break
                board = boards.after(board, codes[0])
            else:
                return True
        return False

    def lines_of_moves(self, start: int, end: int) -> list[list[int]]:
        """The moves of each line that is mostly moves. Among them, a word that looks like one is one."""
        items = self.items
        rows: list[list[int]] = [[]]
        for at in range(start, end):
            if items[at].gap or items[at - 1].kind is Kind.RESULT:
                rows.append([])
            if items[at].kind in (Kind.MOVE, Kind.GARBLED, Kind.WORD):
                rows[-1].append(at)
        lines: list[list[int]] = []
        for row in rows:
            sure = sum(items[at].kind is Kind.MOVE and items[at].token.text != "--" for at in row)
            moves = [at for at in row if items[at].kind is not Kind.WORD or self._is_misspelt(at, row)]
            if (
                moves
                and (sure or (lines and re.search(r"[\d?]", items[moves[0]].token.text)))
                and (
                    len(moves) >= _SHARE_OF_MOVES * len(row)
                    or (lines and moves[0] == row[0])
                    or moves[-3:] == row[-3:] != row
                    or moves[:3] == row[:3] != row
                    or sure >= _OPENING_PLIES
                )
            ):
                lines.append(moves)
        return lines

    def _is_misspelt(self, at: int, row: list[int]) -> bool:
        text = self.items[at].token.text
        labels = text.rstrip(".:)").isdigit() or (at == row[0] and text.endswith(":"))
        return looks_like_move(text) and not labels

    def runs(self, lines: list[list[int]]) -> list[Run]:
        """Each game as one run. A line that replays from the start may be a game of its own."""
        opens = [self.replays(line[:_OPENING_PLIES]) for line in lines]
        long_ones = [fresh for line, fresh in zip(lines, opens, strict=True) if len(line) > 2]
        one_a_line = sum(long_ones) > 1 and sum(opens) >= 0.8 * len(lines)
        runs: list[Run] = []
        for index, (line, fresh) in enumerate(zip(lines, opens, strict=True)):
            if not runs or self._is_parted(runs[-1], line, fresh):
                runs.append(Run(None))
            elif one_a_line or (fresh and (len(line) >= _OPENING_PLIES or self._after_a_break(line))):
                so_far = [slot.move for slot in runs[-1].slots[:MAX_PLIES]]
                either = fresh and self.replays(so_far + line)
                if not (either and self._is_full(lines[index - 1], line)):
                    runs.append(Run(None))
                if either:
                    runs[-1].unsure.append((line[0], "may start a new game, or go on with the one before"))
            runs[-1].slots += [Slot(at, None) for at in line]
        return runs

    def _is_parted(self, run: Run, line: list[int], fresh: bool) -> bool:
        between = self.items[run.end : line[0]]
        ended = any(item.kind is Kind.RESULT for item in between)
        headed = fresh and (self.page.has_title(run.end, line[0]) or self.page.ending_after(run))
        return bool(ended or headed)

    def _after_a_break(self, line: list[int]) -> bool:
        first = self.items[line[0]]
        return len(line) > 2 and (first.gap == NEW_PARAGRAPH or self.items[line[0] - 1].kind is Kind.WORD)

    def _is_full(self, line: list[int], following: list[int]) -> bool:
        """Whether a line ends because it had no more room."""
        width = self.items[line[-1]].token.end - self.items[line[0]].token.start
        return not self._after_a_break(following) and (width >= _WRAPPED_LINE or len(line) == len(following))


def unnumbered_games(page: Page, start: Position, lang: str | None) -> list[Link]:
    """The games of a text that has no numbered one."""
    finder = _Finder(page, start, lang)
    lines = finder.lines_of_moves(0, len(page.items))
    if page.word_count > 20 + 3 * sum(map(len, lines)):
        lines = [line for line in lines if len(line) >= 2 * _OPENING_PLIES and finder.replays(line)]
    return [Link(run, 1, 0, None) for run in finder.runs(lines)]


def unnumbered_between(page: Page, start: Position, lang: str | None, after: int, before: int) -> list[Link]:
    """The games between two items of a text that has numbered ones too, where a remark is likelier."""
    finder = _Finder(page, start, lang)
    bare = {slot.move for run in page.runs_in(after, before) if run.first_ply is None for slot in run.slots}
    lines = [line for line in finder.lines_of_moves(after, before) if line[0] in bare] if bare else []
    return [
        Link(run, 1, 0, None)
        for run in finder.runs(lines)
        if len(run.slots) >= _PLIES_AMONG_NUMBERED_GAMES
        and (page.starts_line(run) or page.items[run.start - 1].token.text.endswith(":"))
        and finder.replays([slot.move for slot in run.slots[:_OPENING_PLIES]])
    ]
