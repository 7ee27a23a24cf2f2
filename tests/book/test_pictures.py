"""Books whose diagrams, or whose whole pages, are pictures."""

import io
import json

import numpy as np
import pytest
from book.makers import after, epub, pdf
from diagram import drawing
from PIL import Image, ImageDraw, ImageFont

import movetext
from movetext.cli import main
from movetext.documents.blocks import NOWHERE
from movetext.record.printed_diagram import squares_of
from movetext.vision.diagram.pooling import board_of, taught
from movetext.vision.diagram.reader import read_boards

OPENING = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6"
PAWN = "8/8/4k3/8/4K3/8/4P3/8"


def png(placement, **options):
    return drawing.encoded(drawing.board(placement, **options))


def test_a_board_that_fills_its_picture():
    edge = drawing.SQUARE
    bare = drawing.board(hatched=True).crop((edge, edge, 9 * edge, 9 * edge))
    (found,) = movetext.diagram(drawing.encoded(bare))
    assert found.fen.split()[0] == drawing.MIDDLEGAME and found.box[0] < 4


def test_bare_kings_do_not_say_which_way_up_they_are():
    (found,) = movetext.diagram(png("8/8/8/2K1k3/8/8/8/8"))
    assert [doubt.kind for doubt in found.doubts] == ["orientation"]


def test_the_pictures_of_an_epub():
    chapter = (
        '<h2>Game 1</h2><p>1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6</p><figure><img src="../a.png"/>'
        "<figcaption>Diagram 1</figcaption></figure>"
        '<h2>Endings</h2><img src="../b.png"/><p>1... Kd6 2. Kf5 Ke7 3. Ke5 Kd7 4. e4</p><img src="../lost.png"/><p>The end.</p>'
    )
    files = {"O/a.png": png(after(OPENING).board_fen(), flipped=True), "O/b.png": png(PAWN)}
    study = movetext.book(epub(chapter, files=files))
    game, line = study
    assert [(one.ply, one.label) for one in game.diagrams] == [(8, "Diagram 1")] and game.status == "ok"
    assert (line.tags["FEN"], line.status, line.tags["StudyName"]) == (f"{PAWN} b - - 0 1", "ok", "A Book")
    assert "lost.png is missing" in str(study.account.missed[0])


def test_a_diagram_in_a_typeset_pdf_has_its_page_and_box():
    page = [
        (40, 60, "White wins by force here."),
        (40, 80, drawing.board(PAWN)),
        (40, 260, "1. e3 Kd6 2. Kf5"),
    ]
    (game,) = movetext.book(pdf([], page))
    x, y, width, _ = game.diagrams[0].place.box
    assert game.san() == ["e3", "Kd6", "Kf5"] and game.diagrams[0].place.page == 2
    assert np.allclose(np.array([x, y, width]) * 72 / 200, [55, 95, 120], atol=3)


def test_confirmed_diagrams_teach_a_strange_piece_set(monkeypatch):
    monkeypatch.setitem(drawing._GLYPHS, "N", "♡")
    monkeypatch.setitem(drawing._GLYPHS, "n", "♥")
    placements = [
        after(moves).board_fen() for moves in ("e4 e5 Nf3 Nc6", "Nc3 Nf6", "d4 Nf6 c4 e6 Nc3 Nc6 Nf3")
    ]
    boards = [board_of(*read_boards(np.array(drawing.board(one))), NOWHERE) for one in placements]
    assert boards[2].squares != squares_of(placements[2])
    assert taught(boards, {at: squares_of(placements[at]) for at in (0, 1)})[2].squares == squares_of(
        placements[2]
    )


@pytest.fixture(scope="module")
def page():
    """A tilted page with bold moves, figurines, a diagram and a page number."""
    paper = Image.new("RGB", (900, 1000), "white")
    lines = [
        (50, "Morphy - Anderssen, Paris 1858", False),
        (110, "1.e4 e5 2.♘f3 ♘c6 3.♗b5 a6", True),
        (150, "The usual answer, and the best one in this position.", False),
        (190, "Another way is 4.d3, which is not as good for White.", False),
        (230, "4.♗a4 ♘f6", True),
        (940, "17", False),
    ]
    for top, text, bold in lines:
        font = ImageFont.truetype("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf", 26)
        ImageDraw.Draw(paper).text((80, top), text, "black", font)
    paper.paste(drawing.board(after(OPENING).board_fen(), hatched=True, coordinates=True), (200, 290))
    return paper.rotate(2, Image.Resampling.BICUBIC, fillcolor="white")


def test_a_folder_of_photos(page, tmp_path, capsys):
    page.save(tmp_path / "page2.jpg")
    (tmp_path / "page1.jpg").write_bytes(b"\xff\xd8\xff broken")
    assert main(["book", str(tmp_path), "--to", "json"]) == 0
    output, messages = capsys.readouterr()
    record = json.loads(output)
    assert record["uci"] == [move.uci() for move in after(OPENING).move_stack]
    assert (record["page"], record["tags"]["Black"], record["diagrams"][0]["ply"]) == (2, "Anderssen", 8)
    assert np.allclose(record["diagrams"][0]["box"], [242, 332, 396, 396], atol=12)
    assert "found: 1 game" in messages and "page1.jpg" in messages


def test_a_scanned_pdf_reports_progress_and_takes_pages(page):
    steps = []
    scan = drawing.pdf(Image.new("RGB", page.size, "white"), page)
    (game,) = movetext.book(io.BytesIO(scan), pages="2", on_progress=lambda *step: steps.append(step))
    assert (game.san(), steps) == (OPENING.split(), [(1, 1)])
