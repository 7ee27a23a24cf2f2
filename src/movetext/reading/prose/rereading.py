"""Looks for another fair reading of a game in untagged text: one that starts, goes on or ends otherwise."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from movetext.notation.languages import words
from movetext.reading.draft import MAY_BE_NEXT, Draft
from movetext.reading.prose.chain import Link
from movetext.reading.prose.layout import NEW_PARAGRAPH, Item
from movetext.reading.prose.page import Page
from movetext.reading.prose.runs import Run
from movetext.reading.prose.sentences import bare, ends_sentence, has_any, words_after, words_before
from movetext.reading.tokens import Kind, Token, number_of
from movetext.rules.defects import PLACEMENT_PATTERN

_CAPTION = 25  # items
_REACH_IN_A_BOOK = 400  # items
_PLIES_BY_CHANCE = 10
_PLIES_THAT_BEAR_OUT = 8
_PLIES_OF_A_GAME = 4
_WIDEST_GAP = 4
_NEAR = 2  # words
_MAY_BE_PLAYED = "is read as a remark, but may be what was played"
IN_A_SENTENCE = "is read as a move of the game, but stands in a sentence"


class Rereader:
    """Each finding is a doubt. One that holds only if a move is legal is left to the board, as a sequel."""

    def __init__(self, page: Page, links: Sequence[Link], draft: Draft) -> None:
        self.page, self.items, self.links, self.draft = page, page.items, links, draft
        self.last = links[-1].run
        self.next_ply = links[-1].next_ply
        self.ending = draft.ending if draft.ending and not draft.ending.doubt else None
        self.closed = bool(self.ending and self.ending.result != "*")
        for run in page.runs_in(self.last.end, self.last.end + _REACH_IN_A_BOOK)[:1] if self.ending else ():
            self.closed &= bool(self.ending and self.ending.start < self._first_move(run).start)

    def reread(self, end: int, limit: int) -> None:
        """The draft's text stops at the item `end`, and whatever follows the game starts at `limit`."""
        reach = min(limit, self.last.end + _REACH_IN_A_BOOK) if self.page.is_prose else limit
        unsure = self.draft.unsure
        unsure += self._start()
        unsure += self._lost_pieces()
        unsure += [(self.items[at].token, why) for link in self.links for at, why in link.run.unsure]
        for findings in (
            self._sentences(),
            self._next_word(end),
            self._later_runs(end, reach),
            self._replies(),
        ):
            if found := next(findings, None):
                unsure.append(found)

    def _first_move(self, run: Run) -> Token:
        return self.items[run.slots[0].move].token

    def _start(self) -> Iterator[tuple[Token, str]]:
        """A few moves under a position may be legal from the first position only by chance."""
        first = self.links[0].run
        above = self.items[max(0, first.start - _CAPTION) : first.start]
        if len(self.draft.main.entries) < _PLIES_BY_CHANCE and any(
            item.kind is Kind.DIAGRAM or re.search(PLACEMENT_PATTERN, item.token.text) for item in above
        ):
            yield self._first_move(first), "is read as a game's first move, but a position stands above it"

    def _replies(self) -> Iterator[tuple[Token, str]]:
        """A reply stands above the moves that it quotes."""
        above = [] if self.closed or self.page.is_prose else self.page.runs_in(0, self.links[0].run.start)
        if all(run.first_ply != self.links[0].first_ply for run in above):
            yield from (
                (self._first_move(run), MAY_BE_NEXT) for run in above if run.first_ply == self.next_ply
            )

    def _lost_pieces(self) -> Iterator[tuple[Token, str]]:
        """A sign between a number and a pawn's move, or a knight's letter apart from it, may be its piece."""
        for slot in (slot for link in self.links for slot in link.run.slots if slot.move):
            move, before = self.items[slot.move], self.items[slot.move - 1]
            if move.token.text[0].islower() and move.gap < NEW_PARAGRAPH:
                touches = before.token.end == move.token.start and before.kind in (Kind.GLYPH, Kind.MARK)
                after_number = slot.number is not None and before.kind is Kind.GLYPH
                spaced = self.items[slot.move - 2].token.end < before.token.start
                if before.token.text not in "⌓∆≤" and (
                    after_number or (spaced and (touches or before.token.text == "N"))
                ):
                    yield move.token, "is read as a pawn's move, but the sign before it may name a piece"

    def _sentence_before(self, at: int) -> list[Item]:
        return words_before(self.items, at, wraps=not self._in_table())

    def _sentence_after(self, at: int) -> list[Item]:
        said, ending = words_after(self.items, at), self.ending
        return [] if said and ending and ending.start <= said[0].token.start < ending.end else said

    def _in_table(self) -> bool:
        return self.page.is_table(self.links[0].run) and self.page.rows(self.links[0].run) > 1

    def _sentences(self) -> Iterator[tuple[Token, str]]:
        """The game's last moves may be a sentence's, since nothing after them bears them out."""
        loose = list(takewhile(self._is_in_sentence, (link.run for link in self.links[:0:-1])))
        if loose:
            yield self._first_move(loose[-1]), IN_A_SENTENCE
        slots = self.last.slots
        after = self._sentence_after(slots[-1].move)
        if len(slots) > 1 and not self.closed:
            if has_any(after[:_NEAR], "hedges"):
                yield self.items[slots[-1].move].token, IN_A_SENTENCE
            for slot in slots[-2:] if after and not self._in_table() and len(slots) > 2 else ():
                at = slot.move if slot.number is None else slot.number
                wraps = slot.number is None and slot is not slots[-1]
                if (self.items[at].gap and not wraps) or self.items[at - 1].token.text == ".":
                    yield self.items[slot.move].token, IN_A_SENTENCE
        if self.last.first_ply is None:
            for slot in slots[1:]:
                if self.items[slot.move - 1].kind is Kind.WORD and not self.items[slot.move].gap:
                    yield self.items[slot.move].token, IN_A_SENTENCE
        elif len(slots) > 2 and self.next_ply % 2 == 0 and slots[-1].number is None and not self.closed:
            numbered = slots[-3].number is not None
            if numbered and (after or self.items[slots[-1].move].gap):
                yield self.items[slots[-1].move].token, "is read as White's move, but has no number"

    def _cites_a_game(self) -> bool:
        """Whether more follows the result on its line, as in "1-0, Tal-Botvinnik"."""
        ending, plain = self.ending, self.page.source.plain
        return bool(
            ending and not ending.in_words and re.match(r"[^\n.]*\w", plain[ending.end : ending.end + 40])
        )

    def _is_in_sentence(self, run: Run) -> bool:
        if self.page.is_bold(run) and self.page.is_bold(self.links[0].run):
            return False
        before, after = self._sentence_before(run.start), self._sentence_after(run.end - 1)
        if has_any((*before, *after[:_NEAR]), "hedges"):
            return True
        if self.closed and run is self.last and not self._cites_a_game():
            return False
        if len(run.slots) >= _PLIES_THAT_BEAR_OUT:
            following = self.items[run.end : run.end + 2]
            return bool(before) and any(item.kind is Kind.WORD and not item.gap for item in following)
        announced = before and (before[0].token.text.endswith(":") or bare(before[0]) in words("onward"))
        in_table = self._in_table() and self.page.is_table(run)
        return bool((before and not announced) or (after and not in_table))

    def _next_word(self, end: int) -> Iterator[tuple[Token, str]]:
        """Words where the next move would stand may be that move."""
        numbered, count = False, 0
        for item in self.items[self.last.end : end]:
            token = item.token
            if item.kind is Kind.MOVE or count >= _NEAR or (self.ending and token.end > self.ending.start):
                return
            if item.kind is Kind.NUMBER:
                numbered = number_of(token) == (self.next_ply + 1) // 2 and not token.text.isdigit()
            elif item.kind in (Kind.WORD, Kind.GARBLED):
                names_a_move = not count and bare(item) in words("pieces", "takes", "castles")
                has_square = re.search(r"[a-h][1-8](?!\d)", token.text) and len(token.text) < 20
                if numbered or has_square or item.kind is Kind.GARBLED or (names_a_move and item.gap < 2):
                    yield token, MAY_BE_NEXT
                count += bare(item) not in words("closing")

    def _later_runs(self, end: int, reach: int) -> Iterator[tuple[Token, str]]:
        """Moves that are left as remarks may be the rest of the game."""
        page, side_line = self.page, None
        for run in page.runs_in(self.last.end, reach):
            first, said = self._first_move(run), page.words(self.last.end, run.start)
            if page.has_heading(self.last.end, run.start):
                return
            cued, ply = page.is_cued(run), run.first_ply
            if not page.is_prose and has_any(self._sentence_before(run.start), "errata"):
                yield first, "is read as a remark, but may correct the game"
            elif ply == self.links[0].first_ply and len(run.slots) >= _PLIES_OF_A_GAME:
                if not (cued or page.is_prose):
                    yield first, "is read as a remark, but may start another game"
            elif self._is_over(run, said):
                continue
            elif ply is None:
                if said < _NEAR and not cued and not first.text.isalpha() and first.text != "--":
                    yield first, MAY_BE_NEXT
                elif run.start < end and first.text != "--":
                    self.draft.sequels.append(first)
            elif ply == side_line and not page.starts_line(run):
                side_line = run.next_ply
            elif self._may_go_on(run, ply, cued):
                yield first, MAY_BE_NEXT if ply >= self.next_ply else _MAY_BE_PLAYED
            else:
                side_line = run.next_ply
                self.draft.sequels += [first] * (not cued and run.start < end)
        yield from self._brackets(end)

    def _is_over(self, run: Run, said: int) -> bool:
        """Whether the game has ended for good before a run. "Draw" alone may be an offer."""
        ending = self.ending
        if not ending or not self.closed or not said or ending.start > self.items[run.start].token.start:
            return False
        offer = ending.in_words and ending.result == "1/2-1/2" and said == 1
        return not (offer and run.first_ply == self.next_ply)

    def _may_go_on(self, run: Run, ply: int, cued: bool) -> bool:
        page = self.page
        if ply == self.next_ply:
            return True
        if cued and ply < self.next_ply:  # a side line may run into the rest of the game
            stop = takewhile(lambda item: not item.gap, self.items[run.end : run.end + 3])
            closes = any(item.kind is Kind.WORD or ends_sentence(item) for item in stop)
            beyond = run.next_ply - self.next_ply
            return not page.is_prose and beyond > 0 and (beyond >= _PLIES_THAT_BEAR_OUT or not closes)
        if page.is_prose and not page.stands_apart(run):
            return False
        if ply > self.next_ply:
            return ply - self.next_ply <= _WIDEST_GAP or not page.is_prose
        return run.next_ply > self.next_ply or (ply == self.next_ply - 1 and not page.is_prose)

    def _brackets(self, end: int) -> Iterator[tuple[Token, str]]:
        """Brackets after the last move may hold the rest of the game, rather than a side line."""
        for item in self.items[self.last.end : end] if not self.closed else ():
            for run, inner in self.page.runs_within(item)[:1]:
                token = inner[run.slots[0].move].token
                if run.first_ply == self.next_ply:
                    yield token, MAY_BE_NEXT
                elif run.first_ply is None and run.start == 0:
                    self.draft.sequels.append(token)
