"""Tokens to lines of written moves, where parentheses alone give the structure, as in PGN."""

from __future__ import annotations

from collections.abc import Iterator

from movetext.reading.draft import Draft, Ending, Entry, Line
from movetext.reading.endings import ending_in_words
from movetext.reading.tokens import Kind, Token, nag_of, number_of, result_of
from movetext.record.record import MAX_COMMENT, MAX_DEPTH, MAX_PLIES
from movetext.record.text import clipped, tidy

DRAW_OFFER = "draw offered"


def comment_text(draft: Draft, token: Token) -> str:
    text = draft.source.text[token.start : token.end]
    return tidy(text[1:-1] if text[0] == "{" and token.kind is Kind.COMMENT else text[1:])


class MovetextReader:
    """Reads up to a game's result. If `lenient`, words are remarks; if not, they are bad moves."""

    def __init__(self, draft: Draft, line: Line, lenient: bool) -> None:
        self.draft, self.lenient = draft, lenient
        self.open_lines = [line]
        self.number: Token | None = None
        self.waiting: list[str] = []  # comments after a variation, which belong to the next move
        self.remark: tuple[int, int] | None = None
        self.after_variation = False

    @property
    def line(self) -> Line:
        return self.open_lines[-1]

    def read(self, tokens: Iterator[Token], end: int) -> int:
        """Return where reading stopped."""
        for token in tokens:
            if token.end - token.start > MAX_COMMENT + 2:
                what = "comment" if token.kind in (Kind.COMMENT, Kind.UNCLOSED_COMMENT) else "word"
                self.draft.refuse(
                    f"this {what} is longer than the limit of 1 MB", token.start, token.start + 1
                )
            elif token.kind is Kind.RESULT and len(self.open_lines) == 1 and not self.lenient:
                self.draft.ending = Ending(result_of(token), token.start, token.end)
                end = token.end
                break
            else:
                self.take(token, end)
            if self.draft.refused:
                return end
        self.end_remark()
        while len(self.open_lines) > 1:
            if not self.lenient:
                opening = self.line.start
                self.draft.report(
                    "error", "unclosed-variation", "this parenthesis is never closed", opening, opening + 1
                )
            self.close(end)
        self.settle_waiting()
        return end

    def take(self, token: Token, end: int) -> None:
        kind = token.kind
        if self.remark and (token.end <= self.remark[1] or (self.lenient and kind is Kind.PUNCTUATION)):
            self.remark = self.remark[0], max(token.end, self.remark[1])
            return
        if kind in (Kind.WORD, Kind.RESULT, Kind.FOOTNOTE, Kind.DIAGRAM):
            self.take_word(token, end)
            return
        self.end_remark()
        if kind in (Kind.MOVE, Kind.GARBLED) or (self.number and token.text in ("?", "??")):
            self.add_move(token)
        elif kind is Kind.NUMBER:
            if self.number and not self.lenient and token.text.isdigit():
                self.add_move(token)  # "b4" misread as "64"
            else:
                self.number = token
        elif kind in (Kind.COMMENT, Kind.ESCAPED_LINE):
            if kind is Kind.COMMENT:
                self.add_comment(comment_text(self.draft, token))
        elif kind is Kind.UNCLOSED_COMMENT:
            self.add_comment(comment_text(self.draft, token))
            self.draft.report(
                "error", "unclosed-comment", "this brace is never closed", token.start, token.start + 1
            )
        elif kind is Kind.OFFER:
            self.add_comment(DRAW_OFFER)
        elif kind in (Kind.NAG, Kind.GLYPH):
            self.add_nag(token)
        elif kind is Kind.OPEN:
            self.open(token)
        elif kind is Kind.CLOSE:
            if len(self.open_lines) > 1:
                self.close(token.end)
            elif not self.lenient:
                self.draft.report(
                    "error", "stray-parenthesis", "this closes no variation", token.start, token.end
                )

    def take_word(self, token: Token, end: int) -> None:
        if token.text == "}" and not self.lenient:
            self.draft.report(
                "warning", "stray-brace", "this brace closes no comment", token.start, token.end
            )
            return
        if self.lenient or token.kind is not Kind.WORD:
            self.remark = (self.remark or (token.start,))[0], token.end
            self.number = None if token.kind is Kind.WORD else self.number
            return
        self.end_remark()
        line_end = self.draft.source.plain.find("\n", token.start, min(end, token.start + 80))
        ending = ending_in_words(self.draft.source.plain, token.start, end if line_end < 0 else line_end)
        phrase = self.draft.source.plain[token.start : ending.end].split() if ending else []
        while phrase and not phrase[-1][0].isalpha():
            phrase.pop()
        if ending and len(self.open_lines) == 1 and not any(sign.isdigit() for sign in "".join(phrase)):
            self.remark = token.start, token.start + len(" ".join(phrase)) + 1
            self.draft.ending, self.number = ending, None
        else:
            self.add_move(token)

    def end_remark(self) -> None:
        if self.remark:
            (start, end), self.remark = self.remark, None
            self.add_comment(tidy(self.draft.source.text[start:end]))

    def add_move(self, token: Token) -> None:
        line = self.line
        if len(line.entries) == MAX_PLIES:
            self.draft.refuse(
                f"this line is longer than the limit of {MAX_PLIES:,} plies", token.start, token.end
            )
            return
        if not line.entries and self.number and self.lenient:
            gap = self.draft.source.plain[self.number.start : token.start]
            line.ply = 2 * number_of(self.number) - 1 + (gap.count(".") > 1 or "…" in gap)
        line.entries.append(Entry(token, self.number, starting_comments=self.waiting))
        self.number, self.waiting, self.after_variation = None, [], False

    def add_comment(self, text: str) -> None:
        if text:
            entries = self.line.entries
            (
                self.waiting
                if self.after_variation
                else entries[-1].comments
                if entries
                else self.line.comments
            ).append(text)

    def settle_waiting(self) -> None:
        if self.waiting:
            self.line.entries[-1].comments += self.waiting
            self.waiting = []

    def add_nag(self, token: Token) -> None:
        nag = nag_of(token)
        if nag > 255:
            self.draft.report(
                "warning",
                "bad-nag",
                f"{clipped(token.text)} is kept as a comment: NAGs end at $255",
                token.start,
                token.end,
            )
        if self.line.entries and nag <= 255:
            # A sign that serves both sides is negative until the board tells whose move it is.
            self.line.entries[-1].nags.append(nag if token.kind is Kind.NAG else -nag)
        else:
            self.add_comment(token.text)

    def open(self, token: Token) -> None:
        if len(self.open_lines) > MAX_DEPTH:
            self.draft.refuse(f"variations nest deeper than the limit of {MAX_DEPTH}", token.start, token.end)
            return
        self.settle_waiting()
        self.open_lines.append(Line(start=token.start))
        self.number, self.after_variation = None, False

    def close(self, end: int) -> None:
        self.settle_waiting()
        variation = self.open_lines.pop()
        variation.end, self.number = end, None
        self.after_variation = bool(self.line.entries and self.line.entries[-1].variations)
        if variation.entries and self.line.entries:
            self.line.entries[-1].variations.append(variation)
            self.after_variation = True
        elif variation.entries:
            if not self.lenient:
                message = "this variation follows no move, so it is kept as a comment"
                self.draft.report("warning", "early-variation", message, variation.start, variation.start + 1)
            self.add_comment(tidy(self.draft.source.text[variation.start : end]))
        else:
            for comment in variation.comments:
                self.add_comment(comment)
