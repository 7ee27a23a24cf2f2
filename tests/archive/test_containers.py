import bz2
import gzip
import io
import lzma
import os
import random
import subprocess
import sys
import tarfile
import warnings
import zipfile

import pytest
import zstandard
from games import converted, run, seeds, tagged
from hypothesis import given

import movetext
from movetext.files.archives import raw_members
from movetext.files.inputs import Input

A, B, C = (tagged(f"1. {move} Nf6").encode() for move in ("e4", "d4", "c4"))
ENDING = "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1"


class Unseekable(io.BytesIO):
    def seek(self, *place):
        raise OSError


def zipped(*members, file=io.BytesIO, method=zipfile.ZIP_DEFLATED):
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(out := file(), "w", method) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return out.getvalue()


def tarred(*members):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w") as archive:
        for name, content in members:
            (info := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return out.getvalue()


def outcome(source):
    """The first move of each game, and the exit status."""
    summary = movetext.convert(source, out := io.BytesIO(), to="san")
    return " ".join(line.split()[1] for line in out.getvalue().decode().splitlines()), summary.exit_status()


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_every_member_is_read(pack):
    assert outcome(pack(("./a.pgn", A), ("../b.pgn", B), (".git/c.pgn", C))) == ("e4 d4", 0)
    assert outcome(pack(("a.pgn", A), ("a.pgn", B))) == ("e4 d4", 0)
    inner = zipped(("b.pgn.gz", gzip.compress(B)))
    assert outcome(pack(("a.pgn", A), ("b.zip", inner), ("c.tar", tarred(("c.pgn", C))))) == ("e4 d4 c4", 0)


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zstandard.compress])
def test_a_compressed_tar_names_its_members(pack, tmp_path):
    (path := tmp_path / "x.tgz").write_bytes(pack(tarred(("./a.pgn", A), ("d" * 120 + "/b.pgn", B))))
    assert [game.input for game in movetext.read(tmp_path)] == [f"{path}/a.pgn", f"{path}/{'d' * 120}/b.pgn"]


@pytest.mark.parametrize("options", [{}, {"file": Unseekable}, {"method": zipfile.ZIP_STORED}])
def test_a_cut_zip_gives_its_whole_members(options):
    data = zipped(("d/", b""), ("a.pgn", A), ("b.pgn", B), ("c.pgn", C), **options)
    assert outcome(data[:-10]) == ("e4 d4 c4", 2)
    assert outcome(data[: data.index(b"c.pgn") + 8]) == ("e4 d4", 2)


def test_the_index_of_an_inner_zip_does_not_pass_for_the_lost_one():
    data = zipped(("a.pgn", A), ("b.zip", zipped(("b.pgn", B))), ("c.pgn", C), method=zipfile.ZIP_STORED)
    assert outcome(data[: data.index(b"c.pgn")]) == ("e4 d4", 2)


def test_a_cut_or_damaged_tar_says_so():
    data = tarred(("a.pgn", A), ("b.pgn", B))
    assert outcome(data[:1024]) == ("e4", 2)
    assert outcome(data[:1030] + b"?" + data[1031:]) == ("e4", 2)


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_later_streams(pack):
    assert outcome(pack(A) + bytes(8) + pack(B) + bytes(4)) == ("e4 d4", 0)
    assert outcome(pack(A) + pack(B)[:6] + b"?" * 40) == ("e4", 2)
    assert movetext.check(pack(A * 20_000)).ok == 20_000


def test_nesting_has_a_limit():
    data = A
    for _ in range(12):
        data = zipped(("a.zip", data))
    assert "packed more than 8 times" in movetext.check(data).diagnostics[0].message


@given(seeds)
def test_damage_is_reported_or_harmless(seed):
    chance = random.Random(seed)
    members = ("a.pgn", A), ("b.pgn", B)
    data = chance.choice(
        [zipped(*members), zipped(*members, file=Unseekable), lzma.compress(tarred(*members))]
    )
    for end in chance.sample(range(6, len(data)), 10):
        assert outcome(data[:end])[1] == 2
        assert outcome(data[:end] + b"\xff" + data[end + 1 :])[0] in ("", "e4", "d4", "e4 d4")


@pytest.mark.parametrize("part", ["word/document.xml", "META-INF/container.xml"])
def test_an_epub_or_docx_comes_whole(part):
    document = zipped((part, b"<a/>"), ("a.html", A))
    for data, name in ((document, "x"), (zipped(("b.epub", document)), "x/b.epub")):
        assert [(one.name, b"".join(one.blocks)) for one in raw_members(Input("x", data))] == [
            (name, document)
        ]


def test_a_folders_pairing_list_and_earlier_records_do_not_fail_a_run(tmp_path):
    (tmp_path / "a.pgn").write_bytes(A)
    (tmp_path / "b.md").write_text("1. d4 Nf6 2. c4 e6")
    (tmp_path / "pairings.csv").write_text("Board,White,Black,Result\n1.,Player A,Player B,1-0\n")
    for _ in range(2):
        assert run("convert", tmp_path, "-o", tmp_path / "all.json").returncode == 0
    assert outcome(tmp_path) == ("e4 d4", 0)


def test_a_job_that_did_not_list_incidental_files_resumes(tmp_path):
    (inputs := tmp_path / "in").mkdir()
    (inputs / "a.pgn").write_bytes(A + B)
    movetext.convert(inputs, tmp_path / "out", split=1)
    (tmp_path / "out/part-00002.pgn").unlink()
    (inputs / "a.md").write_bytes(C)
    movetext.convert(inputs, tmp_path / "out", split=1, resume=True)
    assert outcome(tmp_path / "out") == ("e4 d4", 0)


def test_xz_and_zip_outputs_are_packed_and_other_archives_refused(tmp_path):
    movetext.convert(A, tmp_path / "x.XZ")
    assert lzma.decompress((tmp_path / "x.XZ").read_bytes()).decode() == converted(A)
    movetext.convert(A, tmp_path / "x.zip")
    assert zipfile.ZipFile(tmp_path / "x.zip").read("x.pgn").decode() == converted(A)
    with pytest.raises(movetext.UsageError, match="cannot be written"):
        movetext.convert(A, tmp_path / "x.tar.gz")


@pytest.mark.skipif(os.name != "posix", reason="closes a descriptor in the child")
@pytest.mark.parametrize("command", ["convert", "check", "repair", "fen"])
@pytest.mark.parametrize("descriptor", [0, 1])
def test_a_closed_standard_stream(command, descriptor):
    done = subprocess.run(
        [sys.executable, "-m", "movetext", command],
        input=ENDING,
        capture_output=True,
        text=True,
        preexec_fn=lambda: os.close(descriptor),
    )
    assert done.returncode == 2 and "closed" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("to", ["uci", "san"])
def test_line_formats_say_that_they_drop_a_start(to):
    set_up = tagged("1. e4", FEN=ENDING, SetUp=1).encode()
    data = A + set_up + set_up.replace(b"e4", b"e2-e3") + set_up
    summary = movetext.convert(data, io.BytesIO(), to=to, select=movetext.Selection(first=3))
    assert [found.line for found in summary.diagnostics if found.code == "start-dropped"] == [6, 13]
    said = run("convert", "--to", to, stdin=data.decode()).stderr
    assert said.count(ENDING) == 1 and "3 games in all" in said


def test_epd_keeps_its_operations():
    lines = '4k3/8/8/8/8/8/4P3/4K3 w - - bm e3 e4; id "one; two"; c0 "é";\n4k3/8/8/8/8/8/4P3/4K3 b - -\n'
    assert converted(lines, to="epd") == lines
