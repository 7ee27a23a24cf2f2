"""A chain of runs to a draft. The grammar gets the chain's tokens as they are, and other text as remarks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from movetext.reading.draft import Draft, Entry, Line
from movetext.reading.grammar import Grammar
from movetext.reading.prose.chain import Link
from movetext.reading.prose.layout import NEW_LINE, NEW_PARAGRAPH, Item
from movetext.reading.prose.page import Page
from movetext.reading.prose.rereading import Rereader
from movetext.reading.prose.runs import Run
from movetext.reading.prose.sentences import ends_sentence
from movetext.reading.tokens import Kind, Token, nag_of, number_of, tokenize
from movetext.record.text import as_comment, tidy

_PROSE = (Kind.WORD, Kind.MOVE, Kind.NUMBER, Kind.GARBLED, Kind.RESULT)
_SHORT_REMAINDER = 300  # items
_LONGEST_MOVE = 9


def _as_move(token: Token) -> Token:
    return token if token.kind is Kind.MOVE else token._replace(kind=Kind.GARBLED)


class Assembler:
    def __init__(self, page: Page, links: Sequence[Link]) -> None:
        self.page, self.links = page, links
        start = page.items[links[0].run.start].token.start
        self.draft = Draft(page.source, page.style, start, in_prose=page.is_prose)
        self.draft.main.start = start
        self.side_lines: list[tuple[int, Line]] = []  # each with the number of moves before it
        self.moves = 0

    def assemble(self, limit: int, heading: int | None = None) -> Draft:
        """`limit` is the first item of whatever follows the game, and `heading` that of its heading."""
        draft, items, last = self.draft, self.page.items, self.links[-1].run
        draft.ending = self.page.ending_before(last, limit if heading is None else heading)
        end = self._closing_end(last, limit)
        draft.main.end = draft.end = max(item.token.end for item in items[last.start : end])
        Grammar(draft).read(self._tokens(end), draft.end)
        if draft.refused or not draft.main.entries:
            return draft
        for moves, line in self.side_lines:
            draft.main.entries[min(moves, len(draft.main.entries)) - 1].variations.append(line)
        Rereader(self.page, self.links, draft).reread(end, limit)
        for item in items[self.links[0].run.start : end]:
            if item.token.text == "{" and not self.page.is_prose:
                draft.report("error", "unclosed-comment", "this brace is never closed", *item.token[2:])
            elif item.kind is Kind.DIAGRAM:
                draft.report("note", "diagram-left-out", "this diagram is left out", *item.token[2:])
        return draft

    def _closing_end(self, last: Run, limit: int) -> int:
        """The game's closing remarks run to the end of a short text, or else of their paragraph."""
        items, ending = self.page.items, self.draft.ending
        if limit == len(items) and limit - last.end < _SHORT_REMAINDER:
            return limit
        reach = max(ending.end if ending else 0, items[last.end - 1].token.end)
        least_gap = NEW_PARAGRAPH if self.page.is_prose else NEW_LINE
        return next(
            (
                at
                for at in range(last.end, limit)
                if items[at].gap >= least_gap
                and items[at].token.start >= reach
                and (items[at].gap > NEW_LINE or items[at].kind not in (Kind.COMMENT, Kind.OPEN, Kind.NAG))
            ),
            limit,
        )

    def _tokens(self, end: int) -> Iterator[Token]:
        items = self.page.items
        for link in self.links:
            if link.previous:
                yield from self._between(link.previous, link)
            at = link.run.start
            for slot in link.run.slots:
                if slot.number is not None:
                    yield from self._annotations(at, slot.number)
                    yield items[slot.number].token
                    at = slot.number + 1
                yield from self._annotations(at, slot.move)
                yield self._move(items[slot.move].token)
                at = slot.move + 1
        if words := self._failed_last_move(at, end):
            yield from self._annotations(at, self._index_of(words[0], at) - 1)
            yield from map(self._move, words)
            at = self._index_after(words[-1], at, end)
        yield from self._annotations(at, end)
        self._find_side_lines(at, end)

    def _move(self, token: Token) -> Token:
        self.moves += 1
        return _as_move(token)

    def _index_of(self, word: Token, start: int) -> int:
        items = self.page.items
        return next(at for at in range(start, len(items)) if items[at].token.start == word.start)

    def _index_after(self, word: Token, start: int, end: int) -> int:
        after = range(self._index_of(word, start) + 1, end)
        return next((at for at in after if not word.start < self.page.items[at].token.start < word.end), end)

    def _failed_last_move(self, start: int, end: int) -> list[Token]:
        """The words after the number that is due, as in "41. Kq", if the text ends with them."""
        ending, due = self.draft.ending, f"{(self.links[-1].next_ply + 1) // 2}."
        for at in range(start, min(end, start + 3)):
            item = self.page.items[at]
            if item.kind is Kind.NUMBER and item.token.text == due and end - at < 6:
                words = [word for word in self._words(at + 1, end)[:2] if word.text.strip("-")]
                return [] if (ending and ending.in_words) or self.page.runs_in(at, end) else words
        return []

    def _words(self, start: int, end: int) -> list[Token]:
        """What stands between spaces, less brackets, move numbers and signs."""
        words: list[Token] = []
        for item in self.page.items[start:end]:
            token = item.token
            if (
                words
                and words[-1].end == token.start
                and token.kind not in (Kind.OPEN, Kind.COMMENT)
                and token.text not in ",;"
            ):
                words[-1] = Token(Kind.GARBLED, words[-1].text + token.text, words[-1].start, token.end)
            elif (
                token.kind in (Kind.WORD, Kind.MOVE, Kind.GARBLED)
                or (token.text.isalnum() and token.kind not in (Kind.ASIDE, Kind.RESULT))
                or (
                    token.kind in (Kind.GLYPH, Kind.MARK, Kind.PUNCTUATION)
                    and self.page.source.plain[token.end : token.end + 1].isalnum()
                )
            ):
                words.append(token)
        return words

    def _between(self, before: Link, after: Link) -> Iterator[Token]:
        """Moves that the numbers call for are taken from the text between, if it holds just so many."""
        start, end, missing = before.run.end, after.run.start, after.first_ply - before.next_ply
        items = self.page.items
        words = self._words(start, end) if missing > 0 else []
        if len(words) > missing and end - start < 12:
            words = [word for word in words if not word.text.isdigit()]
        if len(words) != missing or any(len(word.text) > _LONGEST_MOVE for word in words):
            words = [word for word in words if word.kind is Kind.MOVE]
        for word in words if len(words) == missing else ():
            at = self._index_of(word, start)
            numbered = at > start and items[at - 1].kind is Kind.NUMBER
            yield from self._annotations(start, at - numbered)
            yield self._move(word)
            named = items[at - 1].kind is Kind.WORD and not items[at].gap and not ends_sentence(items[at - 1])
            if named and word.text[0].islower():
                self.draft.unsure.append(
                    (word, "is read as a pawn's move, but the word before it may name a piece")
                )
            start = self._index_after(word, at, end)
        yield from self._annotations(start, end)
        self._find_side_lines(start, end)

    def _annotations(self, start: int, end: int) -> Iterator[Token]:
        """Signs and brackets belong to the move before them, up to the first word; the rest is prose."""
        items, ending = self.page.items[start:end], self.draft.ending
        for at, item in enumerate(items):
            token = item.token
            if ending and token.start == ending.start and not ending.in_words and not ending.doubt:
                continue
            if item.kind in _PROSE and (item.kind is not Kind.NUMBER or self._starts_prose(items[at:])):
                yield self._remark(items[at:])
                break
            if item.kind is Kind.OPEN:
                yield from self._bracket(token)
            elif item.kind not in (Kind.NUMBER, Kind.DIAGRAM):
                yield token

    def _starts_prose(self, items: Sequence[Item]) -> bool:
        """Whether a number is part of a remark, rather than a move's or a page's."""
        return number_of(items[0].token) > 999 or any(item.kind in (Kind.WORD, Kind.MOVE) for item in items)

    def _bracket(self, token: Token) -> Iterator[Token]:
        source = self.page.source
        inner = list(tokenize(source.plain, self.page.style, token.start, token.end))
        if not any(one.kind in (Kind.MOVE, Kind.COMMENT) for one in inner) or (
            inner[1].kind is Kind.WORD and not any(one.kind is Kind.NUMBER for one in inner)
        ):
            yield token._replace(kind=Kind.REMARK, text=tidy(source.text[token.start + 1 : token.end - 1]))
            return
        depth = 0
        for one in inner[:-1]:
            depth += (one.kind is Kind.OPEN) - (one.kind is Kind.CLOSE)
            if depth > 0:
                yield one
            depth = max(depth, 1)
        yield from [inner[-1]._replace(kind=Kind.CLOSE)] * depth

    def _remark(self, items: Sequence[Item]) -> Token:
        text, ending, pieces, previous = self.page.source.text, self.draft.ending, [], None
        for token in (item.token for item in items):
            is_result = token.kind is Kind.RESULT and ending and token.start == ending.start
            if token.kind is not Kind.DIAGRAM and not (is_result and ending and not ending.doubt):
                pieces += [" " * (token.start != previous), text[token.start : token.end]]
                previous = token.end
        remark, start = as_comment("".join(pieces)), items[0].token.start
        return Token(Kind.REMARK, remark, start, start + len(remark))

    def _find_side_lines(self, start: int, end: int) -> None:
        """A side line branches off near the move just played, or carries on the side line before it."""
        items, now = self.page.items, self.links[0].first_ply + self.moves
        line: Line | None = None
        for run in self.page.runs_in(start, end):
            if run.first_ply is None:
                continue
            if not line or run.first_ply != (line.ply or 0) + len(line.entries):
                line = Line(start=items[run.start].token.start, ply=run.first_ply, quoted=True)
                if now - 3 <= run.first_ply <= now:
                    self.side_lines.append((self.moves, line))
            for slot in run.slots:
                signs = [
                    item.token for item in items[slot.move + 1 : slot.move + 2] if item.kind is Kind.GLYPH
                ]
                line.entries.append(Entry(items[slot.move].token, nags=[-nag_of(sign) for sign in signs]))
