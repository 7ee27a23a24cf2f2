"""Large files are mapped into memory, and read as they would be block by block."""

import io

import pytest
from games import OPERA, tagged

import movetext
from movetext.files.mapping import mapped_blocks

GAME = tagged(f"{{ {'filler ' * 600}}} {OPERA}", "1-0")


@pytest.fixture
def large(tmp_path):
    (path := tmp_path / "large.pgn").write_bytes((GAME * 2200 + tagged("1. e4 e5 2. Ke3")).encode())
    return path


def converted(source):
    summary = movetext.convert(source, output := io.BytesIO(), to="uci")
    return output.getvalue(), summary.written, [(found.line, found.code) for found in summary.diagnostics]


def test_a_mapped_file_reads_like_a_stream(large):
    assert converted(large) == converted(large.read_bytes())
    assert converted(large)[1:] == (2200, [(2200 * GAME.count("\n") + 4, "illegal-move")])


def test_a_file_that_cannot_be_mapped_is_read(large, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError("no such device")

    monkeypatch.setattr("mmap.mmap", refuse)
    assert b"".join(mapped_blocks(str(large), 1 << 20, lambda count: None)) == large.read_bytes()


def test_a_loop_over_games_may_empty_their_file(large):
    games = movetext.read(large, errors="keep")
    next(games)
    large.write_bytes(b"")
    assert 0 < len(list(games)) < 2200
