"""Blank scoresheets, and the pairings that fill in their headers."""

import pypdfium2
import pytest

import movetext
from movetext.cli import main
from movetext.notation.languages import LANGUAGES
from movetext.writing.sheet_code import decode_tags, encode_tags


def texts(pdf):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf)]


@pytest.mark.parametrize(
    ("paper", "moves", "size"), [("a4", 80, (595, 842)), ("A5", 40, (420, 595)), ("letter", 61, (612, 792))]
)
def test_paper_and_numbers(paper, moves, size):
    pdf = movetext.sheet(paper=paper, moves=moves)
    assert pypdfium2.PdfDocument(pdf)[0].get_size() == pytest.approx(size, abs=0.6)
    assert sorted(int(word) for word in texts(pdf)[0].split() if word.isdigit()) == list(range(1, moves + 1))


@pytest.mark.parametrize("lang", sorted(set(LANGUAGES) - {"ar", "ko", "zh"}))
def test_every_language_has_its_legend_and_no_lost_letter(lang):
    (text,) = texts(movetext.sheet(lang=lang))
    assert f"♘ = {LANGUAGES[lang].letters[4]}" in text
    assert "?" not in text


def test_the_command_fills_in_the_header(tmp_path):
    arguments = ["--lang", "de", "--event", "Club (A) \\ <b>", "--tag", "White=Игрок А", "--copies", "3"]
    assert main(["sheet", "-o", str(tmp_path / "sheet.pdf"), *arguments]) == 0
    pages = texts((tmp_path / "sheet.pdf").read_bytes())
    assert len(pages) == 3
    assert all(part in pages[2] for part in ("Weiß", "Club (A) \\ <b>", "Игрок А"))


@pytest.mark.parametrize(
    "pairings",
    [
        'Board,White,Black\n1,"Spieler, Ä",Player B\n\n2,Player C,Player D\n'.encode(),
        "\ufeffBo.; white; BLACK; club\r\n1;Spieler, Ä;Player B;x\r\n2;Player C;Player D".encode(),
        "Round 1, Sunday\r\rWhite;Black\rSpieler, Ä;Player B\rPlayer C;Player D\r".encode("cp1252"),
        "White\tBlack\nSpieler, Ä\tPlayer B\nPlayer C\tPlayer D\n".encode("utf-16"),
        '[Event "?"]\n[White "Spieler, Ä"]\n[Black "Player B"]\n\n*\n\n[White "Player C"]\n[Black "Player D"]\n\n*\n'.encode(),
        "1. Spieler, Ä - Player B\n2  Player C vs Player D\n".encode(),
    ],
    ids=["csv", "semicolons", "cp1252", "utf-16", "pgn", "lines"],
)
def test_pairings_give_two_sheets_a_game(pairings):
    pages = texts(movetext.sheet(pairings=pairings, tags={"Event": "Spring Open"}))
    assert ["Spieler, Ä" in page for page in pages] == [True, True, False, False]
    assert ["Player D" in page for page in pages] == [False, False, True, True]
    assert all("Spring Open" in page for page in pages)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"moves": 39}, "40 to 80"),
        ({"paper": "a3"}, "a4, a5, letter"),
        ({"lang": "xx"}, "no language"),
        ({"copies": 0}, "1 to 5000"),
        ({"tags": {"Event": "long " * 80}}, "shorten Event"),
        ({"pairings": b"Player A,Player B\n"}, "one column White"),
        ({"pairings": b"White,Black\n"}, "no pairing"),
        ({"pairings": b"White,Black\nPlayer, A,Player B\n"}, ":2: more fields"),
        ({"pairings": b'White,Black\n"Player A,Player B\n'}, "unexpected end"),
        ({"pairings": "missing.csv"}, "missing.csv"),
    ],
)
def test_a_bad_call_names_its_cause(options, cause):
    with pytest.raises(movetext.MovetextError, match=cause):
        movetext.sheet(**options)


def test_a_value_cannot_forge_a_tag_and_foreign_codes_give_none():
    assert decode_tags(encode_tags({"White": "A=B\nBlack=C"})) == {"White": "A=B Black=C"}
    assert decode_tags("https://example.org/\nWhite=A") == {}


def test_a_script_that_the_font_lacks_is_spelt_in_latin_letters_and_announced(tmp_path, capsys):
    assert main(["sheet", "-o", str(tmp_path / "sheet.pdf"), "--white", "ნონა"]) == 0
    assert "nona" in texts((tmp_path / "sheet.pdf").read_bytes())[0]
    assert 'lacks letters of "ნონა"' in capsys.readouterr().err


def test_names_that_need_the_viewers_fonts_are_announced_once():
    said = []
    movetext.sheet(tags={"White": "王皓", "Black": "侯逸凡"}, on_warning=said.append)
    assert len(said) == 1 and "王皓" in said[0]
