import json
import os
import select
import subprocess
import sys
import xml.etree.ElementTree as ElementTree

import pytest
from games import run, tagged

BAD = tagged("1. e4 e5 2. Ke3")
posix = pytest.mark.skipif(os.name != "posix", reason="needs terminals and pipes as POSIX has them")


def test_check_reports_like_a_compiler():
    done = run("check", stdin=tagged("1. d4") + BAD)
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "<stdin>:9:13: error: 2. Ke3 is illegal: the king on e1 cannot reach e3",
        " 9 | 1. e4 e5 2. Ke3 *",
        "   |             ^^^",
        "   = would fit: Ke2",
        "2 games checked: 1 ok, 0 doubtful, 1 with errors",
    ]


@pytest.mark.parametrize(
    ("arguments", "stdin", "status"),
    [
        (["convert"], "1. e4", 0),
        (["convert"], "1. e4 e5 2. Se2", 0),
        (["convert", "--strict"], "1. e4 e5 2. Se2", 1),
        (["convert"], "no moves", 1),
        (["convert", "missing.pgn"], "", 2),
        (["convert", "--fen", "8/8"], "1. e4", 2),
        (["convert", "--to", "descriptive", "--lang", "de"], "1. e4", 2),
        (["convert", "-o", "no/such/folder.pgn"], "1. e4", 2),
        (["repair", "--pin", "1=Ke2"], "1. e4", 2),
        (["fen", "8/8/8/8/8/8/8/8 w - -"], "", 1),
    ],
)
def test_exit_status(arguments, stdin, status):
    done = run(*arguments, stdin=stdin)
    assert done.returncode == status
    assert done.stderr or not status


def test_line_formats_leave_a_bad_game_out_and_name_it():
    done = run("convert", "--to", "san", "--lang", "de", stdin=BAD + tagged("1. Nf3"))
    assert (done.stdout, done.returncode) == ("1. Sf3\n", 1)
    assert "Ke3" in done.stderr and "2 games read = 1 written + 1 rejected" in done.stderr


def test_json_record():
    record = json.loads(run("convert", "--to", "json", stdin="1. c4 Sf6 2. Sc3 1-0").stdout)
    assert record == {
        "input": "<stdin>",
        "line": 1,
        "tags": {"Result": "1-0"},
        "uci": ["c2c4", "g8f6", "b1c3"],
        "status": "ok",
        "notation": {"format": "san", "lang": "de"},
        "diagnostics": [],
        "doubts": [],
    }


def test_control_codes_never_reach_the_terminal():
    done = run("convert", stdin=tagged("1. e4 {\x1b[2J} \x1b]0;x\x07", White="\x1b[31m\x9b"))
    assert "error" in done.stderr and not {"\x1b", "\x07", "\x9b"} & set(done.stdout + done.stderr)


def test_fen_draws_text_and_svg(tmp_path):
    fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    assert run("fen", *fen.split()).stdout.splitlines()[7] == "1  .  .  .  .  K  .  .  R"
    run("fen", fen, "-o", tmp_path / "board.svg")
    titles = ElementTree.parse(tmp_path / "board.svg").iter("{http://www.w3.org/2000/svg}title")
    assert [title.text for title in titles] == ["ke8", "Ke1", "Rh1"]


def test_a_closed_pipe_is_quiet(tmp_path):
    (path := tmp_path / "many.pgn").write_text(tagged("1. e4") * 30_000)
    for options in ([], ["--jobs", "2"]):
        command = [sys.executable, "-m", "movetext", "convert", path, *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
            child.stdout.close()
            assert (child.stderr.read(), child.wait()) == (b"", 141)


@posix
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_color, coloured):
    ours, theirs = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(
        [sys.executable, "-m", "movetext", "check"], input=BAD.encode(), stdout=theirs, env=environment
    )
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured


@posix
def test_a_progress_bar_shows_on_a_terminal_during_long_work():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "movetext", "check", "--jobs", "1"]
    environment, shown = os.environ | {"TERM": "xterm"}, b""
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=theirs, env=environment
    ) as child:
        for _ in range(600):
            child.stdin.write(tagged("1. e4").encode() * 5000)
            shown += os.read(ours, 4096) if select.select([ours], [], [], 0.05)[0] else b""
            if b"Checking" in shown:
                break
        assert b" checked: " in child.communicate()[0]
    assert b"Checking" in shown
