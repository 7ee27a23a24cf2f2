import json
import subprocess
import sys

import pytest
from diagram.drawing import ENDGAME, MIDDLEGAME, board, encoded
from PIL import Image

import movetext
from movetext.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board().save("p2.png")
    board(ENDGAME).save("p10.jpg")
    Image.new("L", (300, 300), 255).save("blank.png")
    return tmp_path


def test_folder_to_fen(folder, capfd):
    assert main(["diagram", ".", "--turn", "b", "--no-flipped"]) == 0
    out, err = capfd.readouterr()
    assert out == f"{MIDDLEGAME} b kq - 0 1\n{ENDGAME} b - - 0 1\n"
    assert "blank.png: no chess diagram found" in err


def test_unusable_file_does_not_cost_its_neighbours(folder, capfd):
    (folder / "junk.jpg").write_bytes(b"junk")
    assert main(["diagram", "junk.jpg", "p2.png", "--to", "json"]) == 2
    out, err = capfd.readouterr()
    assert json.loads(out)["input"] == "p2.png"
    assert "junk.jpg: not a picture" in err
    assert "White is assumed to move" in err


def test_pgn_reads_back(folder):
    assert main(["diagram", "p2.png", "p10.jpg", "-o", "study.pgn"]) == 0
    assert [game.tags["FEN"].split()[0] for game in movetext.read("study.pgn")] == [MIDDLEGAME, ENDGAME]


def test_nothing_found_keeps_the_old_output(folder):
    (folder / "old.fen").write_text("kept")
    assert main(["diagram", "blank.png", "-o", "old.fen"]) == 1
    assert (folder / "old.fen").read_text() == "kept"


def test_strict_fails_on_a_doubt(folder, capfd):
    board("8/8/2n5/8/4R3/8/8/8").save("kingless.png")
    assert [main(["diagram", "kingless.png", *flags]) for flags in ([], ["--strict"])] == [0, 1]
    assert "kingless.png:page 1:diagram 1: warning: White has no king" in capfd.readouterr().err


def test_standard_input():
    command = [sys.executable, "-c", "from movetext.cli import main; main()", "diagram"]
    done = subprocess.run(command, input=encoded(board()), capture_output=True, check=True)
    assert done.stdout.decode() == f"{MIDDLEGAME} w kq - 0 1\n"
