"""Tokens in reading order, each with its place on the page."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from movetext.notation.languages import words
from movetext.reading.tokens import Kind, Style, Token, number_of, tokenize
from movetext.record.record import MAX_PLIES

SAME_LINE, NEW_LINE, NEW_PARAGRAPH = range(3)


class Item(NamedTuple):
    """A token, or a whole pair of brackets as one of kind OPEN."""

    token: Token
    gap: int
    """What separates it from the item before."""
    indent: int = 0

    @property
    def kind(self) -> Kind:
        return self.token.kind


def _closers(text: str, tokens: list[Token]) -> dict[int, int]:
    """The closing bracket for each opening one. Only one that holds moves may span paragraphs."""
    pairs: dict[int, int] = {}
    opened: list[int] = []
    for at, token in enumerate(tokens):
        if opened and text.count("\n", tokens[at - 1].end, token.start) > 1:
            while (
                opened
                and tokens[opened[-1] + 1].kind in (Kind.WORD, Kind.PUNCTUATION)
                and tokens[opened[-1]].text == "("
            ):
                opened.pop()
        if token.kind is Kind.OPEN:
            opened.append(at)
        elif token.kind is Kind.CLOSE and opened:
            pairs[opened.pop()] = at
    return pairs


def _items(text: str, tokens: list[Token]) -> Iterator[Item]:
    closers, at, previous_end = _closers(text, tokens), 0, None
    if closers.get(0) == len(tokens) - 1:  # brackets around everything set nothing apart
        del closers[0]
    while at < len(tokens):
        token = tokens[at]
        if at in closers:
            at = closers[at]
            token = token._replace(end=tokens[at].end)
        elif token.kind in (Kind.OPEN, Kind.CLOSE):
            token = token._replace(kind=Kind.PUNCTUATION)
        gap = (
            NEW_PARAGRAPH
            if previous_end is None
            else min(text.count("\n", previous_end, token.start), NEW_PARAGRAPH)
        )
        yield Item(token, gap, token.start - text.rfind("\n", 0, token.start) - 1 if gap else 0)
        previous_end = token.end - (token.kind is Kind.DIAGRAM)
        at += 1


def _lines(items: Iterator[Item]) -> list[list[Item]]:
    lines: list[list[Item]] = []
    for item in items:
        if item.gap:
            lines.append([])
        lines[-1].append(item)
    return lines


def _numbers(line: list[Item]) -> dict[int, int]:
    """Where each move number first stands in a line that starts with one."""
    if line[0].kind is not Kind.NUMBER:
        return {}
    found = [(number_of(item.token), at) for at, item in enumerate(line) if item.kind is Kind.NUMBER]
    return dict(reversed(found))


def _column_by_column(lines: list[list[Item]]) -> Iterator[Item]:
    """A table whose rows run "1 ... 25 ...", "2 ... 26 ..." is read down, not across."""
    at = 0
    while at < len(lines):
        heads = sorted(_numbers(lines[at]))
        height = heads[1] - heads[0] if len(heads) > 1 else 0
        rows = [_numbers(line) for line in lines[at : at + height]] if 1 < height < 200 else []
        if (
            len(rows) < 2
            or len(rows) < height
            or any(row.get(heads[0] + index) != 0 for index, row in enumerate(rows))
        ):
            yield from lines[at]
            at += 1
            continue
        columns: list[list[Item]] = [[] for _ in heads]
        for index, (line, row) in enumerate(zip(lines[at : at + height], rows, strict=True)):
            cuts = [row[head + index] for head in heads if head + index in row]
            for column, start, end in zip(columns, cuts, [*cuts[1:], len(line)], strict=False):
                first = line[start]._replace(gap=NEW_LINE, indent=line[0].indent) if start else line[0]
                column += [first, *line[start + 1 : end]]
        yield from (item for column in columns for item in column)
        at += height


def _as_word(item: Item) -> Item:
    return item._replace(token=item.token._replace(kind=Kind.WORD))


def _mark_labels(lines: list[list[Item]]) -> None:
    """Not every number counts moves: "Game 2", "Vienna 1910", or the numbers of a list of games."""
    listed = []
    for line in lines:
        kinds = [item.kind for item in line]
        if kinds[:2] == [Kind.WORD, Kind.NUMBER] and line[0].token.text.lower() in words("headings"):
            if kinds[2:3] != [Kind.MOVE] or not line[1].token.text.endswith("."):
                line[1] = _as_word(line[1])
        elif (
            kinds[-2:] == [Kind.WORD, Kind.NUMBER]
            and line[-1].token.text.isdigit()
            and Kind.MOVE not in kinds
        ):
            line[-1] = _as_word(line[-1])
        elif Kind.NUMBER in kinds and Kind.MOVE in kinds:
            bare = kinds[:5] == [Kind.NUMBER] + [Kind.MOVE] * 4 and kinds.count(Kind.NUMBER) == 1
            listed.append(line if bare else [])
    if len(listed) > 1 and all(listed):
        for line in listed:
            line[0] = _as_word(line[0])


def _within_limit(text: str, style: Style, start: int, end: int) -> Iterator[Token]:
    """The tokens, less the rest of a line that has too many moves for a game, so that it is refused soon."""
    while True:
        moves, line_end = 0, -1
        for token in tokenize(text, style, start, end):
            yield token
            if token.start > line_end:
                moves, line_end = 0, text.find("\n", token.start, end) % (end + 1)
            if token.kind is Kind.RESULT or token.text == "1.":
                moves = 0
            elif token.kind is Kind.MOVE and (moves := moves + 1) > 2 * MAX_PLIES:
                start = line_end
                break
        else:
            return


def lay_out(text: str, style: Style, start: int, end: int) -> list[Item]:
    lines = _lines(_items(text, list(_within_limit(text, style, start, end))))
    _mark_labels(lines)
    return list(_column_by_column(lines))
