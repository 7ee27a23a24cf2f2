"""What is made of a scanned page's type, beside its letters: weight, spaces, figurines, and what is no text."""

import re

import cv2
import numpy as np
import pytest
from diagram import drawing
from PIL import Image, ImageDraw, ImageFont

from movetext.vision.boldness import bold_spans
from movetext.vision.diagram.reader import read_boards
from movetext.vision.figurines import with_figurines
from movetext.vision.leaves.letters import ink_of
from movetext.vision.printed import Line
from movetext.vision.spelling import with_moves_apart, with_plain_moves, with_printed_spaces
from movetext.vision.wiping import without_boards

PROSE = "The player who keeps his pieces together will seldom regret it"


def typeset(*texts):
    """A page and its lines, as if read without fault. Stars enclose bold type."""
    paper, lines = Image.new("L", (900, 44 * len(texts) + 20), 255), []
    for row, text in enumerate(texts):
        x, centres = 20, []
        for at, part in enumerate(text.split("*")):
            font = ImageFont.truetype("DejaVuSans-Bold.ttf" if at % 2 else "DejaVuSans.ttf", 24)
            for sign in part:
                ImageDraw.Draw(paper).text((x, 14 + 44 * row), sign, 0, font)
                centres.append(x + font.getlength(sign) / 2)
                x += font.getlength(sign)
        box = (16, 10 + 44 * row, round(x) - 12, 36)
        lines.append(Line(text.replace("*", ""), box, (1.0,) * len(centres), tuple(centres)))
    grey = cv2.GaussianBlur(np.array(paper), (0, 0), 0.8)
    return lines, grey, ink_of(grey)


def without(line, pattern):
    kept = [at for at in range(len(line.text)) if not re.compile(pattern).match(line.text, at)]
    text, confidences, centres = (
        [row[at] for at in kept] for row in (line.text, line.confidences, line.centres)
    )
    return Line("".join(text), line.box, tuple(confidences), tuple(centres))


def test_bold_moves_are_bold_throughout_and_capitals_are_not():
    lines, grey, ink = typeset(
        PROSE, "*1. P—K4 P—K4 2. Kt—KB3 f6*", "Not 3. P—QB4, WHEN all is lost; *3. B—B4*"
    )
    assert bold_spans(lines, grey, ink, 16) == [[], [(0, 25)], [(32, 39)]]


def test_a_space_that_was_printed_comes_back():
    (first, second), _, ink = typeset(PROSE, "Blancas: Carlos Torre McDonnell")
    assert with_printed_spaces([first, without(second, " ")], ink)[1].text == second.text


def test_letters_that_touch_are_no_figurine_where_the_pieces_have_letters():
    lines, grey, _ = typeset("*1. Sg1-f3 Sg8-f6 2. Sb1-c3 Sb8-c6 3. e2-e4*")
    left, right = (round(x) for x in lines[0].centres[-4:-2])
    grey[18:38, left:right] = 0
    assert [line.text for line in with_figurines(lines, grey, ink_of(grey))] == [lines[0].text]


@pytest.mark.parametrize(
    ("read", "printed"),
    [
        ("Not6. d4 exd47. O-O8. c4Nc6", "Not 6. d4 exd4 7. O-O 8. c4 Nc6"),
        ("9. Nf6+gxf6 10. Ng1f3 e8=Q, or exd4.", "9. Nf6+ gxf6 10. Ng1f3 e8=Q, or exd4."),
        ("No. 4.1 B—B7 ch", "No. 4. 1 B—B7 ch"),
        ("12. Tal - Botvinnik", "12. Tal - Botvinnik"),
        ("16.P-QB4Kt-K3; 17Q—Q1P - B4", "16.P-QB4 Kt-K3; 17 Q—Q1 P - B4"),
        ("No..1. 1Qd8+!, Kxd8", "No. 1. 1 Qd8+!, Kxd8"),
        ("Diagram 4.1 Black wins", "Diagram 4.1 Black wins"),
        ("23.Tdcl, Tc5;.24. Del, Tdl+ 25. Sf3-ę5", "23.Tdc1, Tc5; 24. De1, Td1+ 25. Sf3-e5"),
        ("Del alfil: en 1925, el rey y 2. al final", "Del alfil: en 1925, el rey y 2. al final"),
    ],
)
def test_moves_are_spelt_as_they_were_printed(read, printed):
    line = Line(read, (0, 0, 9, 9), (1.0,) * len(read), tuple(range(len(read))))
    assert with_plain_moves(with_moves_apart(line)).text == printed


@pytest.mark.parametrize("coordinates", [True, False])
def test_a_board_goes_with_its_coordinates_and_leaves_a_close_caption(coordinates):
    page, caption = (
        drawing.board(hatched=True, coordinates=coordinates),
        Image.new("RGB", (480, 480), "white"),
    )
    for image in (page, caption):
        ImageDraw.Draw(image).text((150, 16), "White to play and win", "black", drawing.font(20))
    grey = np.array(page.convert("L"))
    bare = without_boards(grey, [board.grid for board in read_boards(grey)])
    assert np.array_equal(bare < 128, np.array(caption.convert("L")) < 128)
