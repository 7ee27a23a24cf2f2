"""A chain of runs to a draft: prose becomes comments, and side lines become variations."""

from __future__ import annotations

from collections.abc import Sequence

from movetext.reading.draft import Draft, Entry, Line
from movetext.reading.movetext_reader import MovetextReader
from movetext.reading.prose.chain import Link
from movetext.reading.prose.layout import NEW_PARAGRAPH, Item
from movetext.reading.prose.page import Page
from movetext.reading.prose.runs import Run
from movetext.reading.tokens import Kind, Token, nag_of, tokenize
from movetext.record.text import as_comment, tidy

_PROSE = (Kind.WORD, Kind.MOVE, Kind.NUMBER, Kind.GARBLED, Kind.RESULT)
_SHORT_REMAINDER = 300  # items
_CAPTION = 25  # items
_PLIES_BY_CHANCE = 10


class Assembler:
    def __init__(self, page: Page, links: Sequence[Link]) -> None:
        self.page, self.links = page, links
        self.draft = Draft(
            page.source, page.style, page.items[links[0].run.start].token.start, in_prose=page.is_prose
        )
        self.draft.main.start = self.draft.start
        self.reader = MovetextReader(self.draft, self.draft.main, lenient=True)

    def assemble(self, limit: int) -> Draft:
        """`limit` is the index of the first item that belongs to whatever follows the game."""
        draft, items = self.draft, self.page.items
        for link in self.links:
            if link.previous:
                self._between(link.previous, link)
            at = link.run.start
            for slot in link.run.slots:
                self._annotate(at, slot.move if slot.number is None else slot.number)
                self._annotate(slot.move if slot.number is None else slot.number + 1, slot.move)
                self.reader.number = None if slot.number is None else items[slot.number].token
                self.reader.add_move(items[slot.move].token)
                at = slot.move + 1
                if draft.refused:
                    return draft
        last = self.links[-1].run
        draft.ending = self.page.ending_after(last)
        end = self._closing_end(last, limit)
        self._annotate(last.end, end)
        self._side_lines(last.end, end)
        self._check_end(last, limit)
        self._check_start()
        self.reader.settle_waiting()
        for item in items[self.links[0].run.start : end] if not self.page.is_prose else ():
            if item.token.text == "{":
                draft.report("error", "unclosed-comment", "this brace is never closed", *item.token[2:])
        draft.main.end = draft.end = max(item.token.end for item in items[last.start : end])
        return draft

    def _closing_end(self, last: Run, limit: int) -> int:
        """The game's closing remarks run to the end of a short text, or else of their paragraph."""
        items, ending = self.page.items, self.draft.ending
        if limit == len(items) and limit - last.end < _SHORT_REMAINDER:
            return limit
        reach = max(ending.end if ending else 0, items[last.end - 1].token.end)
        least_gap = NEW_PARAGRAPH if self.page.is_prose else 1
        return next(
            (
                at
                for at in range(last.end, limit)
                if items[at].gap >= least_gap and items[at].token.start >= reach
            ),
            limit,
        )

    def _check_start(self) -> None:
        """A few moves under a diagram may be legal from the first position only by chance."""
        first, entries = self.links[0].run.start, self.draft.main.entries
        above = self.page.items[max(0, first - _CAPTION) : first]
        if len(entries) < _PLIES_BY_CHANCE and any(item.kind is Kind.DIAGRAM for item in above):
            self.draft.unsure.append(
                (entries[0].token, "is read as a game's first move, but a diagram stands above it")
            )

    def _check_end(self, last: Run, limit: int) -> None:
        """Moves that would follow on, but read as a remark, may be the rest of the game."""
        items, ending = self.page.items, self.draft.ending
        for run in self.page.runs_in(last.end, limit):
            if self.page.has_heading(last.end, run.start):
                return
            words = self.page.words(last.end, run.start)
            follows_on = (run.first_ply or 0) - self.links[-1].next_ply in (0, int(not words)) and not (
                ending and words
            )
            if follows_on or (run.first_ply is None and run.start - last.end < 5 and not ending):
                if not self.page.is_cued(run) and items[run.slots[0].move].token.text not in ("de", "ed"):
                    self.draft.unsure.append(
                        (items[run.slots[0].move].token, "is read as a remark, but may be the next move")
                    )
                return
        if ending:
            return
        for at in range(last.end, min(limit, last.end + 3)):  # "41. Kq", with no move to be made of it
            if (
                items[at].kind is Kind.NUMBER
                and items[at].token.text == f"{(self.links[-1].next_ply + 1) // 2}."
            ):
                for word in self._words(at + 1, limit)[:2] if limit - at < 6 else ():
                    self.reader.add_move(word)
                    self.draft.main.entries[-2].comments.clear()

    def _words(self, start: int, end: int) -> list[Token]:
        """What stands between spaces, less brackets, move numbers and signs."""
        words: list[Token] = []
        for item in self.page.items[start:end]:
            token = item.token
            if (
                words
                and words[-1].end == token.start
                and token.kind is not Kind.OPEN
                and token.text not in ",;"
            ):
                words[-1] = Token(Kind.GARBLED, words[-1].text + token.text, words[-1].start, token.end)
            elif (
                token.kind in (Kind.WORD, Kind.MOVE, Kind.GARBLED)
                or token.text.isalnum()
                or (
                    token.kind in (Kind.GLYPH, Kind.MARK, Kind.PUNCTUATION)
                    and self.page.source.plain[token.end : token.end + 1].isalnum()
                )
            ):
                words.append(token)
        return words

    def _between(self, before: Link, after: Link) -> None:
        """Moves that the numbers call for are taken from the text between, if it holds just so many."""
        start, end, missing = before.run.end, after.run.start, after.first_ply - before.next_ply
        items = self.page.items
        words = self._words(start, end) if missing > 0 else []
        if len(words) > missing and end - start < 12:
            words = [word for word in words if not word.text.isdigit()]
        if len(words) != missing or any(len(word.text) > 9 for word in words):
            words = [word for word in words if word.kind is Kind.MOVE]
        for word in words if len(words) == missing else ():
            at = next(at for at in range(start, end) if items[at].token.start == word.start)
            numbered = at > start and items[at - 1].kind is Kind.NUMBER
            self._annotate(start, at - numbered)
            self.reader.add_move(word)
            if word.text[0].islower() and items[at - 1].kind is Kind.WORD and not items[at].gap:
                self.draft.unsure.append(
                    (word, "is read as a pawn's move, but the word before it may name a piece")
                )
            start = next(
                (at for at in range(at + 1, end) if not word.start < items[at].token.start < word.end), end
            )
        self._annotate(start, end)
        self._side_lines(start, end)

    def _annotate(self, start: int, end: int) -> None:
        """Signs and brackets belong to the move before them, up to the first word; the rest is prose."""
        items, plain = self.page.items[start:end], self.page.source.plain
        ending = self.draft.ending
        for at, item in enumerate(items):
            token = item.token
            if ending and token.start == ending.start and item.kind is not Kind.WORD:
                continue
            if item.kind in _PROSE and (
                item.kind is not Kind.NUMBER or any(i.kind is Kind.WORD for i in items[at:])
            ):
                self._add_prose(items[at:])
                break
            if item.kind is Kind.OPEN:
                inner = list(tokenize(plain, self.page.style, token.start, token.end))
                if inner[1].kind is Kind.WORD and not any(one.kind is Kind.NUMBER for one in inner):
                    self.reader.add_comment(tidy(self.page.source.text[token.start + 1 : token.end - 1]))
                else:
                    self.reader.read(iter(inner), token.end)
            elif item.kind not in (Kind.NUMBER, Kind.DIAGRAM):
                self.reader.take(token, token.end)
                self.reader.end_remark()

    def _add_prose(self, items: Sequence[Item]) -> None:
        text, ending, pieces, previous = self.page.source.text, self.draft.ending, [], None
        for token in (item.token for item in items):
            if token.kind is Kind.DIAGRAM or (
                token.kind is Kind.RESULT and ending and token.start == ending.start
            ):
                continue
            pieces += [" " * (token.start != previous), text[token.start : token.end]]
            previous = token.end
        self.reader.after_variation = False
        self.reader.add_comment(as_comment("".join(pieces)))

    def _side_lines(self, start: int, end: int) -> None:
        """A side line branches off near the move just played, or carries on the side line before it."""
        items, entries = self.page.items, self.draft.main.entries
        now = self.links[0].first_ply + len(entries)
        line: Line | None = None
        for run in self.page.runs_in(start, end):
            if run.first_ply is None:
                continue
            if not line or run.first_ply != (line.ply or 0) + len(line.entries):
                line = Line(start=items[run.start].token.start, ply=run.first_ply, quoted=True)
                if now - 3 <= run.first_ply <= now:
                    entries[-1].variations.append(line)
            for slot in run.slots:
                signs = [
                    item.token for item in items[slot.move + 1 : slot.move + 2] if item.kind is Kind.GLYPH
                ]
                line.entries.append(Entry(items[slot.move].token, nags=[-nag_of(sign) for sign in signs]))
