"""Movetext as tokens. Every character but white space belongs to one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from movetext.notation import algebraic, iccf
from movetext.notation.glyphs import NAG_OF
from movetext.notation.languages import LANGUAGES
from movetext.notation.written import DASH_CLASS, DASHES


class Kind(Enum):
    COMMENT = auto()
    UNCLOSED_COMMENT = auto()
    ESCAPED_LINE = auto()
    DIAGRAM = auto()
    FOOTNOTE = auto()
    OFFER = auto()
    RESULT = auto()
    MOVE = auto()
    NUMBER = auto()
    NAG = auto()
    GARBLED = auto()
    GLYPH = auto()
    DOTS = auto()
    OPEN = auto()
    CLOSE = auto()
    MARK = auto()
    """Says nothing that the board does not: "e.p.", "check"."""
    PUNCTUATION = auto()
    WORD = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int


class Style(NamedTuple):
    """What a text's tokens may look like, judged before it is cut."""

    tagged: bool = False
    descriptive: bool = False
    iccf: bool = False
    spaced_long: bool = False
    """`e2 - e4` is one move."""
    joined_pairs: bool = False
    """`e4-e5` is two."""
    bracketed_numbers: bool = False
    diagrams: bool = False
    ascii: bool = False


_KINDS = {**Kind.__members__, "PLAIN": Kind.WORD}
_DASH = f"[{DASH_CLASS}]"
_HALF = "(?:½|1/2|1⁄2|0[.,]5)"
_RESULT = (
    rf"(?:1 ?(?:{_DASH}|[:x]) ?[0O]|[0O] ?(?:{_DASH}|[:x]) ?1|{_HALF} ?(?:{_DASH}|:) ?{_HALF}|\(\+\)-\(-\)|\(-\)-\(\+\)"
    rf"|(?:1 0|0 1|(?<!\d){_HALF})(?=\.? *$))(?![\w/])(?: ff\b)?|\*(?<![^\s}})]\*)(?!\*)"
)
_NOT_WORD = r"\s(){}\[\],;"
_CHESS_WORDS = frozenset(word for row in LANGUAGES.values() for word in (*row.check, *row.mate)) | {
    "ep",
    "dis",
    "dbl",
}


def style_of(text: str, tagged: bool, format: str | None) -> Style:
    sample = re.sub(r"\{[^{}]*\}", " ", text[:2_000_000])
    # A quick look first: the real test would load the descriptive patterns for every game.
    descriptive = format == "descriptive" or (
        format is None
        and re.search(
            r"[PNBRQKt]\.? ?[^\w\s.,;=/()\[\]] ?[KQRBN]|x ?[KQRBNPCATD]|[A-Z][1-8][A-Z]| to |takes|Castles|Queens",
            sample,
        )
    )
    if descriptive and format is None:
        from movetext.notation.descriptive import PROBE

        descriptive = re.search(PROBE, sample)
    dashed = any(dash in sample for dash in DASHES)
    return Style(
        tagged,
        bool(descriptive),
        format == "iccf"
        or (
            format is None and bool(re.search(r"\d\d-?\d\d", sample) and re.search(iccf.PROBE, sample, re.M))
        ),
        dashed and bool(re.search(rf"\b1\.?\s*\w?[a-hасе][12] {_DASH} [a-hасе][34]", sample)),
        dashed and bool(re.search(rf"\b1\.?\s*\w?[a-h][34]{_DASH}\w?[a-h][56]", sample)),
        ")" in sample and bool(re.search(r"^ *1 ?\)", sample, re.M)),
        not tagged and sample.count("\n") > 7,
        text.isascii(),
    )


@cache
def _pattern(style: Style) -> re.Pattern[str]:
    moves = [algebraic.CASTLING_PATTERN, r"Z0|0000|@@@@|(?<!-)--(?![-+])"]
    garbled = ""
    if style.descriptive:
        from movetext.notation import descriptive

        garbled = descriptive.GARBLED_PATTERN + "|"
        moves.append(descriptive.PATTERN)
    moves += [iccf.PATTERN] * style.iccf + [algebraic.SPACED_LONG_PATTERN] * style.spaced_long
    moves.append(algebraic.PATTERN.replace(f"|{_DASH})?", ")?") if style.joined_pairs else algebraic.PATTERN)
    move = "|".join(moves)
    # A move may touch the next number, even one that a line break has torn from its dot.
    move_end = rf"(?![\w'’])(?!{_DASH}\w)" * (not style.joined_pairs) or r"(?![\w'’])"
    glyphs = "|".join(
        re.escape(sign).replace(r"\-", _DASH) + r"\b" * sign.isalpha()
        for sign in sorted(NAG_OF, key=len, reverse=True)
    )
    parts = {
        Kind.COMMENT: r"\{[^}]*\}" + "|;.*" * style.tagged if style.tagged else r"\{[^{}]*\}",
        Kind.UNCLOSED_COMMENT: r"\{[^}]*" if style.tagged else r"(?!)",
        Kind.ESCAPED_LINE: "^%.*",
        Kind.DIAGRAM: r"(?!)"
        if not style.diagrams
        else r"(?:^(?:(?:[^|\n]*\|){6}.*| *[|+]?[-+=_]{16,}[|+]? *| *(?:[1-8] +)?(?:[-.*+_KQRBNPkqrbnp♔-♟] +){7}\S *[1-8]?| *a +b +c +d +e +f +g +h *)(?:\n|\Z))+",
        Kind.FOOTNOTE: r"\[(?:[A-Z]|\d{1,3}|(?:Pg|Page|p\.) ?\d+)\]|\*{2,}|(?<=\S)\*",
        Kind.OFFER: r"\(=\)",
        Kind.RESULT: _RESULT,
        Kind.MOVE: rf"(?:{move})(?:{move_end}|(?<=[+#.)])|(?=[µ²³ƒ]|N\b)|(?=\d+(?:\n\.|\.\s*[^\s\d])))",
        Kind.NUMBER: rf"\d{{1,6}}(?:\s*\.(?!\.)(?!\d\d?(?![{DASH_CLASS}\d])(?! 0))|{r' ?[)]|' * style.bracketed_numbers}(?![^{_NOT_WORD}.…])|(?=[KQRBNP][-xt]))|(?<![^\n])[Il]\.(?= )",
        Kind.NAG: r"\$\d{1,9}",
        Kind.GARBLED: rf"{garbled}(?<![^\s.])(?:\?{{3,}}|_+|[A-Za-z1-8]{{1,3}}\?+[a-h1-8][^{_NOT_WORD}]*|\?+[a-hx1-8]{{1,4}}[+#]?(?![^{_NOT_WORD}]))",
        Kind.GLYPH: rf"\((?:!|\?|!!|\?\?|!\?|\?!)\)|(?:{glyphs})(?!\w{{2}}(?<!\d))",
        Kind.DOTS: r"(?:\. ?){2,}|…\.*",
        Kind.OPEN: r"[(\[]",
        Kind.CLOSE: r"[)\]]",
        Kind.MARK: r"(?:e\. ?p\b\.?|a\. ?p\.|i\. ?p\.|j\.|[+#†‡×]+)(?!\w)",
        Kind.PUNCTUATION: rf"[.,;:|/{DASH_CLASS}!?]",
        Kind.WORD: rf"[^{_NOT_WORD}]+|[{{}}]",
    }
    # Spaces and everyday words come first, so that prose does not try every kind of move.
    word = r"(?P<PLAIN>(?!Castles|Enroque|King|Queen|Rook|Bishop|Knight|Pawn)[A-Za-z](?=[a-z]*?[i-wyz])[a-z]{2,}+(?=[\s,]))"
    kinds = "|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in parts.items())
    pattern = rf"(?:^|(?=\S))(?:{word}|{kinds})"
    # Classes of non-ASCII characters are slow to compile, and cannot match ASCII text anyway.
    return re.compile("".join(min(sign, "\x7f") for sign in pattern) if style.ascii else pattern, re.M)


def tokenize(text: str, style: Style, start: int = 0, end: int | None = None) -> Iterator[Token]:
    for match in _pattern(style).finditer(text, start, len(text) if end is None else end):
        kind, word = _KINDS[match.lastgroup or ""], match[0]
        if kind is Kind.WORD and word.lower().rstrip(".!") in _CHESS_WORDS:
            kind = Kind.MARK
        elif (
            kind is Kind.MOVE
            and word[:2].isalpha()
            and word.islower()
            and not _is_move_in_small_letters(word)
        ):
            kind = Kind.WORD
        yield Token(kind, word, match.start(), match.end())


def _is_move_in_small_letters(word: str) -> bool:
    """Tells "ed" and "nf3" from "be" and "add"."""
    return any(character.isdigit() for character in word) or bool(algebraic.read(word))


def number_of(token: Token) -> int:
    return int(re.sub(r"\D", "", token.text) or 1)


def result_of(token: Token) -> str:
    text = token.text.strip()
    if text == "*":
        return text
    if re.match(_HALF, text):
        return "1/2-1/2"
    return "1-0" if text.startswith(("1", "(+")) else "0-1"


def nag_of(token: Token) -> int:
    if token.kind is Kind.NAG:
        return int(token.text[1:])
    return NAG_OF[re.sub(_DASH, "-", token.text.strip("()"))]


def looks_like_move(word: str) -> bool:
    """Whether a word could be a move with a slip in it."""
    word = word.rstrip(".!?")
    if not 2 <= len(word) <= 9 or re.fullmatch(r"\d+(?:st|nd|rd|th)|\d\d:\d\d|\d{3,}", word):
        return False
    return bool(re.search(r"\d|^[0O]-|-[0O]|^[KQRBNP]t?[KQRBNP]?t?[-x]|^[A-Z][a-hx]{1,3}[lIS]?[+#]?$", word))
