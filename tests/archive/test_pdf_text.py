import io

import pytest
from reportlab.pdfgen.canvas import Canvas

import movetext


def pdf(*pages):
    canvas = Canvas(file := io.BytesIO())
    for lines in pages:
        for index, line in enumerate(lines):
            canvas.drawString(72, 720 - 14 * index, line)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def test_a_game_runs_on_over_pages_and_their_numbers():
    (game,) = movetext.read(pdf(["1. e4 e5", "2. ¤f3", "17"], ["¤c6", "3. ¥b5", "18"]))
    assert game.san() == ["e4", "e5", "Nf3", "Nc6", "Bb5"]


def test_a_pdf_without_text_names_an_ocr_program():
    with pytest.raises(movetext.InputError, match="OCRmyPDF"):
        list(movetext.read(pdf([])))
