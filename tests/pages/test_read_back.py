"""Our own `book` reads what we print."""

from pathlib import Path

import pytest
from games import run

import movetext
from movetext import PageStyle

GAMES = Path(__file__).parents[2] / "examples/annotated.pgn"
MARKED_PLIES = {"Paul Morphy": 18, "Richard Réti": 16}


def lines(game):
    """The main line, and the path to every node of the tree."""
    nodes = [(game.root, ())]
    for node, path in nodes:
        nodes += [(child, (*path, child.uci())) for child in node.variations]
    return game.uci(), {path for _, path in nodes}


def marked_in(game):
    return list(game.mainline())[MARKED_PLIES[game.tags["White"]] - 1]


def placement(fen):
    return fen.split()[0]


@pytest.mark.parametrize(
    "options", [{"style": PageStyle(figurines=True)}, {"lang": "de", "style": PageStyle(paper="letter")}]
)
def test_a_bulletin_gives_back_its_games_and_diagrams(options):
    games = list(movetext.read(GAMES))[:2]
    found = list(movetext.book(("a.pdf", movetext.typeset(games, **options)), jobs=1))
    assert [game.status for game in found] == ["ok", "ok"]
    for game, read in zip(games, found, strict=True):
        assert lines(read) == lines(game)
        assert all(read.tags[name] == game.tags[name] for name in ("White", "Black", "Result"))
        drawn = [marked_in(game), game.end()]
        assert [(one.ply, placement(one.fen)) for one in read.diagrams] == [
            (node.ply, placement(node.position().fen())) for node in drawn
        ]


def test_a_worksheet_comes_out_of_a_book_and_gives_back_its_positions(tmp_path):
    games = list(movetext.read(GAMES))[:2]
    movetext.typeset(games, tmp_path / "book.pdf")
    assert run("book", tmp_path / "book.pdf", "--worksheet", "-j1", "-o", tmp_path / "a.pdf").returncode == 0
    marked = list(map(marked_in, games))
    found = list(movetext.book(tmp_path / "a.pdf", jobs=1))
    assert [placement(read.diagrams[0].fen) for read in found] == [
        placement(node.position().fen()) for node in marked
    ]
    assert [read.uci() for read in found] == [[after.uci() for after in node.mainline()] for node in marked]
