import bz2
import gzip
import io
import lzma
import zipfile

import pytest
import zstandard
from games import codes, converted, tagged

import movetext
from movetext import InputError

GAME = tagged("1. e4 e5 2. Nf3", White="Müller")


def zipped(data):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("folder/games.pgn", data)
        archive.writestr("__MACOSX/folder/._games.pgn", b"\0\1\2" * 9)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    data = (GAME * 2).replace("\n", line_end).encode(encoding)
    assert converted(data) == converted(GAME * 2)
    assert [game.line for game in movetext.read(data)] == [1, 7]


def test_code_pages_are_settled_game_by_game():
    names = {
        "Dvořák, Jiří": 1250,
        "Карпов": 1251,
        "Sørensen": 1252,
        "Wojtaszek, Radosław": 1250,
        "Gligorić": 1250,
        "Muñoz": 1252,
        "Lefèvre": 1252,
        "Erdős": 1250,
    }
    data = b"".join(tagged("1. e4", White=name).encode(f"cp{page}") for name, page in names.items())
    assert [game.tags["White"] for game in movetext.read(data)] == list(names)
    assert next(movetext.read("1. e4 e5 2. Кf3".encode("cp1251"))).san()[-1] == "Nf3"
    assert next(movetext.read(GAME.encode("cp850"), encoding="cp850")).tags["White"] == "Müller"


def test_joined_files_with_byte_order_marks():
    assert converted(GAME.encode("utf-8-sig") * 3) == converted(GAME * 3)


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zstandard.compress])
def test_archives_may_have_several_parts(pack):
    assert converted(pack(GAME.encode()) * 2) == converted(GAME * 2)


def test_zip():
    assert converted(zipped(GAME)) == converted(GAME)
    assert movetext.check(zipped(GAME)[:-30]).unusable_inputs == 1


@pytest.mark.parametrize("pack", [gzip.compress, zstandard.compress])
def test_a_truncated_archive_keeps_its_games_and_marks_the_torn_one(pack):
    data = pack("".join(tagged("1. e4 e5 2. Nf3 Nc6", Round=hash((n, 7))) for n in range(9000)).encode())
    games = []
    with pytest.raises(InputError, match="truncated"):
        games.extend(movetext.read(data[: len(data) // 2], errors="keep"))
    assert len(games) > 2000
    assert all(len(game.uci()) == 4 for game in games if game.status == "ok")


def test_an_unclosed_brace_costs_only_its_game():
    bad, good = movetext.parse(tagged("1. e4 { oops e5") + GAME, errors="keep")
    assert (codes(bad), good.status) == (["unclosed-comment"], "ok")


def test_folders_are_read_in_order(tmp_path):
    (tmp_path / "sub").mkdir()
    for name, move in (
        ("b.pgn", "d4"),
        ("a.txt", "e4"),
        ("sub/c.pgn", "c4"),
        ("notes.log", "a4"),
        (".hidden.pgn", "h4"),
    ):
        (tmp_path / name).write_text(f"1. {move}")
    assert [game.san()[0] for game in movetext.read(tmp_path)] == ["e4", "d4", "c4"]


@pytest.mark.parametrize(
    ("data", "cause"), [(bytes(range(256)) * 9, "not text"), (b"\x89PNG\r\n", "movetext scan")]
)
def test_files_that_hold_no_text(data, cause):
    with pytest.raises(InputError, match=cause):
        list(movetext.read(data))


def test_a_long_list_of_untagged_games_streams_whole():
    line = "1. e4 e5 { " + "word " * 2000 + "}\n"
    assert movetext.check((line * 250).encode()).ok == 250
