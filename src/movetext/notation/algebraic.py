"""Algebraic notation, short and long, in any language or in figurines. UCI is its barest long form."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from movetext.notation.languages import LANGUAGES, PIECES
from movetext.notation.written import (
    ANY_PIECE,
    CHECK,
    DASH_CLASS,
    DASHES,
    KINGSIDE,
    MATE,
    QUEENSIDE,
    Readings,
    WrittenMove,
)
from movetext.rules import KING, PAWN, Position, boards
from movetext.rules.move import ALL_SQUARES, FILE_SETS, FILES, RANK_SETS, SQUARE_NAMES, pack

# The last two rows are what chess fonts leave in text taken from a PDF.
_FIGURINE_ROWS = ("♔♕♖♗♘♙", "♚♛♜♝♞♟", "¢£¦¥¤§", "\ue024\ue025\ue026\ue027\ue028\ue029")
FIGURINES = {sign: piece for row in _FIGURINE_ROWS for sign, piece in zip(row, (*PIECES, PAWN), strict=True)}
NULL_MOVES = ("--", "Z0", "0000", "@@@@")

_FOREIGN_FILES = dict(zip("асеçбвдфгαβγδεζηθ", "acecbbdfgabcdefgh", strict=True))
_PLAIN = str.maketrans(
    _FOREIGN_FILES
    | dict.fromkeys(":×х*", "x")
    | dict.fromkeys(DASHES, "-")
    | dict.fromkeys(" \xa0\ufe0e\ufe0f", "")
)
# Typists mix in the Latin letters that look the same.
_LATIN_TWINS = str.maketrans("КрСТОВАΡΒΑΙ", "KpCTOBAPBAI")

_FILE = f"[a-h{''.join(_FOREIGN_FILES)}]"
_LONG_LETTERS = {s for row in LANGUAGES.values() for piece in row.spellings for s in piece if len(s) > 1}
_LETTER = "|".join(
    [*sorted(_LONG_LETTERS), "[КK][рp]", f"[{''.join(FIGURINES)}][\ufe0e\ufe0f]? ?", r"[^\W\d_]"]
)
_TAKES = "[x:×хXΧ]"
_PROMOTION = rf"(?:(?<=[18])|(?<={_FILE})(?==))(?:[=/]?(?:{_LETTER})|\((?:{_LETTER})\))"
CHECK_PATTERN = rf"(?:\+\+?(?![{DASH_CLASS}=]|/[{DASH_CLASS}=])|[#†‡≠]|[×xXΧ](?!\w)|ch\b)"
CASTLING_PATTERN = (
    rf"(?:[0OoОΟ](?: ?[{DASH_CLASS}] ?[0OoОΟ]){{1,2}}|0 0(?: 0)?(?! ?[{DASH_CLASS}:])|OOO?){CHECK_PATTERN}?"
)
SPACED_LONG_PATTERN = (
    rf"(?:{_LETTER})??{_FILE}[1-8] (?:{_TAKES}|[{DASH_CLASS}]) {_FILE}[1-8](?:{_PROMOTION})?{CHECK_PATTERN}?"
)

_ENDING = r"(?<=.[^=/(])(?: ?e\.? ?p\.?)?(\+\+?|[#†‡≠×XΧ]|(?<=[^a-h])ch)?$"
_BODY = r"([a-h]?)([1-8]?)([-xXΧ]?)([a-h])([1-8]?)(x?)(?:[=/(]?([^\W\d_]+|[^\w\s=/()-])\)?)??(x?)"
_CASTLING = {"OO": KINGSIDE, "OOO": QUEENSIDE}
_AS_CASTLING = str.maketrans("0oОΟ", "OOOO", "-")


def pattern(dash_joins_squares: bool) -> str:
    """Where a move ends. Whether it is one, and which, is for `read` to say."""
    dash = f"[{DASH_CLASS}]"
    bodies = (
        rf"(?:{_LETTER})??{_FILE}?[1-8]?(?:{_TAKES}{f'|{dash}' * dash_joins_squares})?{_FILE}[1-8]",
        rf"(?:[A-ZА-Я]{_FILE}?|{_FILE})(?: x ?|x | {dash} ){_FILE}[1-8]",  # D x d3, e - f5
        rf"[KQRBNSLTDCF] x?{_FILE}[1-8]",  # N f3
        rf"{_FILE}{_TAKES}?{_FILE}",  # ed
    )
    return rf"(?:{'|'.join(bodies)})(?:{_PROMOTION})?(?::(?!\w))?(?:e\.? ?p\b\.?)?{CHECK_PATTERN}?"


@cache
def _letters(code: str, pawn_letters: bool) -> dict[str, int]:
    """Each way to name a piece."""
    row = LANGUAGES[code]
    letters = {letter: PAWN for letter in row.pawn if pawn_letters and letter not in FILES}
    letters |= {letter: piece for piece, names in zip(PIECES, row.spellings, strict=True) for letter in names}
    letters |= {letter.translate(_LATIN_TWINS): piece for letter, piece in letters.items()}
    letters |= {letter.translate(_PLAIN): piece for letter, piece in letters.items() if len(letter) > 1}
    for letter, piece in list(letters.items()):
        if letter.isascii() and letter[0].lower() not in FILES + "x":
            letters.setdefault(letter.lower(), piece)
    if letters.get("Kp") == KING:
        letters |= {"Кp": KING, "Kр": KING}
    return letters | FIGURINES


def _promotion(letter: str, code: str, uci: bool) -> int:
    english, own = _letters("en", False), _letters(code, False)
    tables = (english, own) if uci and letter.islower() else (own, english)
    piece = next((t[key] for t in tables for key in (letter, letter.capitalize()) if key in t), 0)
    return piece if PAWN < piece < KING else 0


def _read_body(body: str, piece: int, code: str, check: int) -> WrittenMove | None:
    if not (match := re.fullmatch(_BODY, body.translate(_PLAIN))):
        return None
    file, rank, joint, to_file, to_rank, colon, letter, late_colon = match.groups()
    full = bool(file and rank)
    if piece <= PAWN and not full:
        adjacent = file and abs(ord(file) - ord(to_file)) == 1
        if rank or not (adjacent or (to_rank and not file)):
            return None
        piece = PAWN
    elif not to_rank:
        return None
    promotion = _promotion(letter, code, full and not joint) if letter else 0
    if letter and not (promotion and piece <= PAWN and to_rank in "18"):
        return None
    origins = (FILE_SETS[FILES.index(file)] if file else ALL_SQUARES) & (
        RANK_SETS[int(rank) - 1] if rank else -1
    )
    targets = FILE_SETS[FILES.index(to_file)] & (RANK_SETS[int(to_rank) - 1] if to_rank else -1)
    capture = bool(joint.strip("-") or colon or late_colon)
    return WrittenMove(1 << piece if piece else ANY_PIECE, origins, targets, promotion, 0, capture, check)


def knows_any(code: str, text: str) -> bool:
    """A quick test, which may err towards yes: does the text hold a piece letter of this language?"""
    text = text.translate(_LATIN_TWINS)
    letters = (letter.translate(_LATIN_TWINS) for names in LANGUAGES[code].spellings for letter in names)
    return any(
        letter in text or (letter.lower() in text and letter.lower() not in FILES) for letter in letters
    )


def split_check(text: str) -> tuple[str, int]:
    """A move's text less any "e.p." and check mark, and what the mark says."""
    if not (ending := re.search(_ENDING, text)):
        return text, 0
    mark = ending[1]
    return text[: ending.start()], 0 if not mark else MATE if mark in "#‡≠×XΧ" else CHECK


@lru_cache(1 << 16)
def read(text: str, code: str = "en", pawn_letters: bool = False, lower_case: bool = False) -> Readings:
    """What a move may mean in a language.

    With `lower_case`, pieces are written small, so `bc4` may be a pawn's move or a bishop's.
    """
    if text in NULL_MOVES:
        return (WrittenMove(),)
    text, check = split_check(text)
    if castling := _CASTLING.get(text.translate(_PLAIN).translate(_AS_CASTLING)):
        return (WrittenMove(check=check, castling=castling),)
    letters = _letters(code, pawn_letters)
    found = [
        (letter, written)
        for letter in dict.fromkeys((text[:3], text[:2], text[:1]))
        if (piece := letters.get(letter)) and (written := _read_body(text[len(letter) :], piece, code, check))
    ]
    if found:
        # Galician "Ra1-b1" is R from a1, not Ra from the first rank.
        return (found[-1 if text[len(found[0][0])].isdigit() else 0][1],)
    readings = [_read_body(text, 0, code, check)]
    if lower_case and (piece := letters.get(text[:1].upper())):
        readings.append(_read_body(text[1:], piece, code, check))
    return tuple(filter(None, readings))


@cache
def _translation(code: str) -> dict[int, str]:
    row = LANGUAGES[code]
    table = dict(zip("KQRBN" + FILES, (*row.letters, *row.files), strict=True))
    return str.maketrans(table | ({} if code == "en" else {"O": "0"}))


def translate(move: str, code: str) -> str:
    """An English move in another language's letters."""
    return move.translate(_translation(code))


def write_san(start: Position, codes: Sequence[int], code: str) -> list[str]:
    sans = boards.sans(start._board, pack(codes))
    return sans if code == "en" else [translate(san, code) for san in sans]


def write_figurine(start: Position, codes: Sequence[int], code: str) -> list[str]:
    sides = [str.maketrans("KQRBN", row[:5]) for row in _FIGURINE_ROWS[:2]]
    black = not start.turn
    return [san.translate(sides[(ply + black) % 2]) for ply, san in enumerate(write_san(start, codes, "en"))]


def write_long(start: Position, codes: Sequence[int], code: str) -> Iterator[str]:
    for move, san in zip(codes, write_san(start, codes, "en"), strict=True):
        if san[0] not in "O-":
            target = SQUARE_NAMES[move >> 6 & 63]
            piece, joint = san[0] * san[0].isupper(), "x" if "x" in san else "-"
            san = piece + SQUARE_NAMES[move & 63] + joint + san[san.rindex(target) :]
        yield translate(san, code)


def write_uci(start: Position, codes: Sequence[int], code: str) -> list[str]:
    return boards.uci(pack(codes))


def style_of(moves: Sequence[str]) -> str:
    """The name of the algebraic form that most of these moves are in."""
    if any(move[0] in FIGURINES for move in moves):
        return "figurine"
    if moves and all(re.fullmatch("([a-h][1-8]){2}[nbrqNBRQ]?|0000", move) for move in moves):
        return "uci"
    long = sum(len(re.findall("[1-8]", move)) == 2 for move in moves)
    return "lan" if 2 * long > len(moves) else "san"
