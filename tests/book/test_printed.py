import numpy as np
from PIL import Image, ImageDraw, ImageFont

from movetext.vision.printed import read_line, read_lines


def printed(size, *lines):
    picture = Image.new("L", size, 255)
    for place, text in lines:
        ImageDraw.Draw(picture).text(place, text, 0, ImageFont.truetype("DejaVuSerif.ttf", 28))
    return np.array(picture)


def test_lines_come_with_their_places():
    first, second = read_lines(
        printed((500, 200), ((40, 30), "Réti - Tartakower"), ((100, 120), "Vienna 1910"))
    )
    assert (first.text, second.text) == ("Réti - Tartakower", "Vienna 1910")
    assert abs(second.box[0] - 100) < 15 and abs(second.box[1] - 120) < 15 and second.confidence > 0.9
    assert 100 < second.centres[0] < 130 and len(second.centres) == len(second.confidences) == 11


def test_a_field_and_a_blank():
    assert read_line(printed((220, 44), ((8, 4), "Board 12"))).text == "Board 12"
    assert read_lines(printed((600, 20))) == read_lines(printed((2, 2))) == []
