"""Games for tests: random ones from python-chess, and ways to run them through movetext."""

import io
import os
import random
import subprocess
import sys

import chess
import chess.pgn
from hypothesis import strategies

import movetext

seeds = strategies.integers(0, 2**32)

OPERA = (
    "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 "
    "10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8#"
)
WORDS = [
    "good",
    "[%clk 0:03:00]",
    "[%eval -0.35]",
    "50%",
    "%",
    "é",
    "(not",
    "a",
    "line)",
    ";",
    "x" * 90,
    '"',
    "[a]",
]


def lively_move(board, chance):
    """Castling, en passant and promotion are rare in random play, so they are preferred."""
    moves = list(board.legal_moves)
    special = [
        move for move in moves if move.promotion or board.is_castling(move) or board.is_en_passant(move)
    ]
    return chance.choice(special if special and chance.random() < 0.6 else moves)


def random_board(seed, plies=120, chess960=False):
    chance = random.Random(seed)
    board = chess.Board.from_chess960_pos(chance.randrange(960)) if chess960 else chess.Board()
    while len(board.move_stack) < plies and any(board.legal_moves):
        board.push(lively_move(board, chance))
    return board


def annotated_game(seed):
    chance = random.Random(seed)
    game = chess.pgn.Game.from_board(random_board(seed, chance.randrange(1, 70), chance.random() < 0.3))
    game.headers.update(White="Player Ä", Zeta="z", Alpha="a [b]")
    nodes = list(game.mainline())
    for _ in range(chance.randrange(12)):
        node = chance.choice(nodes)
        if chance.random() < 0.4:
            node.comments = [" ".join(chance.choices(WORDS, k=chance.randrange(1, 25)))]
        elif chance.random() < 0.3:
            node.nags.add(chance.randrange(1, 256))
        else:
            node = node.parent
            for _ in range(chance.randrange(1, 5)):
                if any(node.board().legal_moves):
                    nodes.append(node := node.add_variation(lively_move(node.board(), chance)))
    return game


def tagged(moves, result="*", **tags):
    lines = "".join(
        f'[{name} "{value}"]\n' for name, value in {"Event": "Test", **tags, "Result": result}.items()
    )
    return f"{lines}\n{moves} {result}\n\n"


def one(text, **options):
    (game,) = movetext.parse(text, errors="keep", **options)
    return game


def sans(text, **options):
    game = one(text, **options)
    assert game.status == "ok", game.diagnostics
    return " ".join(game.san())


def codes(game):
    return [found.code for found in game.diagnostics]


def converted(data, **options):
    output = io.BytesIO()
    movetext.convert(data.encode() if isinstance(data, str) else data, output, **options)
    return output.getvalue().decode()


def run(*arguments, stdin="", **options):
    command = [sys.executable, "-m", "movetext", *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", env=environment, **options
    )
    assert "Traceback" not in done.stderr
    return done
