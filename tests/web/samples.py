"""A file of each kind that the site must read as the command does, with something that must come of it."""

import bz2
import gzip
import io
import lzma
from functools import cache

import openpyxl
import zstandard
from book.makers import column, docx, epub, pdf, run
from diagram import drawing
from scan.paper import IMMORTAL, OPERA, cell_boxes, foreign_form, pages_of, photograph, saved, write

import movetext
from web.harness import FORM

GERMAN = '[White "Müller"]\n[Black "Schäfer"]\n\n1. e4 e5 2. Sf3 Sc6 3. Lb5 {Größe über alles} a6 *\n'
PRINTED = "Game 1\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6\n4. Ba4 Nf6 5. O-O Be7 1/2-1/2"
BACK_RANK = "6k1/5ppp/8/8/8/8/4rPPP/3R2K1"


def _workbook():
    book = openpyxl.Workbook()
    for row in (("Board", "White", "Black"), (1, "Player A", "Player B"), (2, "Player C", "Player D")):
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _our_sheet():
    blank = movetext.sheet(paper=FORM.paper, moves=FORM.moves, tags={"White": "Player A"})
    return saved(write(pages_of(blank)[0], OPERA, cell_boxes(FORM)))


def _photo():
    form, boxes = foreign_form("nmm", "boxes")
    return saved(photograph(write(form, IMMORTAL, boxes), degrees=90)[0].convert("RGB"))


def _book():
    diagram = [(40, 60, drawing.board(BACK_RANK)), *column(40, 230, "Diagram 1\n\n1. Rd8+ Re8 2. Rxe8#")]
    return pdf(column(40, 60, PRINTED), diagram, column(40, 60, "The end"))


def _board(kind, mode="RGB", **options):
    return drawing.encoded(drawing.board().convert(mode), kind, **options)


@cache
def samples():
    text, board = GERMAN.encode(), drawing.MIDDLEGAME
    return {
        "old.pgn": (GERMAN.encode("cp1252"), "Größe"),
        "games.pgn.gz": (gzip.compress(text), "3. Bb5"),
        "games.pgn.bz2": (bz2.compress(text), "3. Bb5"),
        "games.pgn.xz": (lzma.compress(text), "3. Bb5"),
        "games.pgn.zst": (zstandard.compress(text), "3. Bb5"),
        "descriptive.txt": (b"1. P-K4 P-K4 2. P-KB4 PxP 3. B-B4 Q-R5ch", "Qh4+"),
        "letter.docx": (docx(f"<w:p>{run('1. d4 d5 2. c4 e6 3. Nc3 Nf6')}</w:p>"), "3. Nc3"),
        "book.epub": (epub("<p>1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 1-0</p>"), "4. Ba4"),
        "list.xlsx": (_workbook(), "Player D"),
        "board.png": (_board("PNG"), board),
        "board.gif": (_board("GIF"), board),
        "board.bmp": (_board("BMP"), board),
        "board.webp": (_board("WEBP"), board),
        "board.tiff": (_board("TIFF", compression="tiff_lzw"), board),
        "board.jpg": (_board("JPEG", progressive=True), board),
        "ours.jpg": (_our_sheet(), "Player A"),
        "photo.jpg": (_photo(), "Nxf6 Be7#"),
        "book.pdf": (_book(), "Rxe8#"),
        "scan.pdf": (drawing.pdf(*pages_of(_book())), "O-O Be7"),
    }
