"""Small documents of each kind."""

import io
import zipfile

import chess
from reportlab.pdfgen.canvas import Canvas

WORD = 'xmlns:w="w" xmlns:r="r" xmlns:a="a"'


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def epub(*chapters, files=()):
    items = "".join(f'<item id="c{n}" href="text/c{n}.xhtml"/>' for n in range(len(chapters)))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="O/book.opf"/></container>',
            "O/book.opf": f'<package xmlns:dc="dc"><dc:title>A Book</dc:title>{items}<spine>{spine}</spine></package>',
            **{f"O/text/c{n}.xhtml": f"<html><body>{body}</body></html>" for n, body in enumerate(chapters)},
            **dict(files),
        }
    )


def docx(body, files=()):
    document = f"<w:document {WORD}><w:body>{body}</w:body></w:document>"
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document, **dict(files)})


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def pdf(*pages):
    """Each page lists (x, y from the top, text or picture, font, size); the last two may be left out."""
    canvas = Canvas(file := io.BytesIO(), pagesize=(420, 600))
    for page in pages:
        for x, y, thing, *style in page:
            if isinstance(thing, str):
                canvas.setFont(*(style or ("Times-Roman", 10)))
                canvas.drawString(x, 600 - y, thing)
            else:
                canvas.drawInlineImage(thing, x, 600 - y - 150, 150, 150)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def column(x, y, text):
    return [(x, y + 12 * index, line) for index, line in enumerate(text.split("\n"))]


def drawn(placement, man=str, empty=("", ""), bar="|", width=4, flipped=False, tall=False):
    """A board in letters. `empty` has the signs for a light and a dark square."""
    board, order = chess.BaseBoard(placement), -1 if flipped else 1
    rule = [f"  +{'-' * (8 * width + 7)}+"] * (bar == "|")
    lines = list(rule)
    for rank in range(7, -1, -1)[::order]:
        squares = [
            (board.piece_at(8 * rank + file), empty[(rank + file + 1) % 2]) for file in range(8)[::order]
        ]
        cells = [(man(piece.symbol()) if piece else sign).center(width) for piece, sign in squares]
        padding = [f"  |{'|'.join(sign.center(width) for _, sign in squares)}|"] * tall
        lines += [*padding, f"{rank + 1} {bar}{bar.join(cells)}{bar}", *padding, *rule]
    return "\n".join([*lines, "    " + "    ".join("abcdefgh"[::order])]) + "\n"


def after(moves, fen=chess.STARTING_FEN):
    """The board after some moves in SAN."""
    board = chess.Board(fen)
    for move in moves.split():
        board.push_san(move)
    return board


def table(moves, first=1):
    """Moves as a book sets them, a pair to a row."""
    moves = moves.split()
    rows = (
        f"{first + at // 2:10}. {'   '.join(f'{move:8}' for move in moves[at : at + 2])}"
        for at in range(0, len(moves), 2)
    )
    return "\n".join(row.rstrip() for row in rows) + "\n"
