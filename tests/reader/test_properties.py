"""A random game in random dress keeps its main line and result, or stops being ok."""

import contextlib
import json
import random
import re
import textwrap

import pytest
from games import annotated_game, one, random_board, seeds
from hypothesis import given, settings, strategies

import movetext

NAMES = dict(zip("KQRBN", ("king", "queen", "rook", "bishop", "knight"), strict=True))
REMARKS = ["A good move.", "so far so good", "Ein starker Zug!", "(forced)", "I thought for 20 minutes here."]
SIDE_REMARKS = [
    "Better was {}.",
    "{} is also possible.",
    "Why not {}?",
    "I wanted to play {} at first.",
    "(or {})",
]


def some(chance, words, change, share=0.2):
    return [change(word) if chance.random() < share and word[0].isalpha() else word for word in words]


def torn(chance, words, board):
    text = " ".join(words)
    width = chance.randrange(9, 70)
    return chance.choice(["\n", "=\n"]).join(text[at : at + width] for at in range(0, len(text), width))


def spoken(word):
    if word[0] == "O":
        return "castles long" if "O-O-O" in word else "castles kingside"
    return re.sub("^([KQRBN])(x?)", lambda found: NAMES[found[1]] + " takes" * len(found[2]) + " ", word)


def with_side_lines(chance, words, board):
    board, moves, text = board.root(), iter(board.move_stack), []
    for word in words:
        text.append(word)
        if word[0].isalpha():
            other = board.variation_san([chance.choice(list(board.legal_moves))])
            board.push(next(moves))
            if chance.random() < 0.2:
                gap = chance.choice([" ", "\n", "\n\n"])
                text.append(gap + chance.choice(SIDE_REMARKS).format(other) + gap)
                text += [f"{board.fullmove_number}..."] * (not board.turn)
    return " ".join(text).removesuffix(f"{board.fullmove_number}...")


def in_font(chance, words, board):
    signs = chance.choice(["ÊËÎÍÌ", "\uf0a2\uf0a3\uf0a6\uf0a5\uf0a4", "□□□□□", "\ufffd" * 5])
    return " ".join(words).translate(str.maketrans("KQRBN", signs))


DRESSES = {
    "markdown": lambda chance, words, _: " ".join(
        some(
            chance,
            words,
            chance.choice(["*{}*", "**{}**", "_{}_", "`{}`", "[{}](https://example.org)"]).format,
        )
    ),
    "quoted": lambda chance, words, _: textwrap.indent(textwrap.fill(" ".join(words), 40), "> "),
    "smileys": lambda chance, words, _: " ".join(
        some(
            chance, words, lambda word: f"{word} {chance.choice([':)', ':(', ':-(', ';)', '🙂', '♟', ':D'])}"
        )
    ),
    "torn": torn,
    "paragraphs": lambda chance, words, _: "\n\n".join(words),
    "unnumbered": lambda chance, words, _: textwrap.fill(
        " ".join(word for word in words if word[0].isalpha()), chance.randrange(8, 80), break_on_hyphens=False
    ),
    "spoken": lambda chance, words, _: " ".join(some(chance, words, spoken, 0.5)),
    "remarks": lambda chance, words, _: " ".join(
        some(chance, words, lambda word: word + chance.choice([" ", "\n", "\n\n"]) + chance.choice(REMARKS))
    ),
    "side lines": with_side_lines,
    "font": in_font,
    "stray signs": lambda chance, words, _: " ".join(
        some(
            chance,
            words,
            lambda word: chance.choice(["{}§", "«{}»", "{}°", "{}™", "'{}'", "{}~", "-{}"]).format(word),
            0.1,
        )
    ),
    "csv": lambda chance, words, _: f'id,moves\n1,"{" ".join(words)}"',
    "json": lambda chance, words, _: json.dumps({"pgn": f'[Event "?"]\n\n{" ".join(words)}'}),
}
ENDINGS = {
    "": "*",
    " 1-0": "1-0",
    "\nBlack won by resignation": "0-1",
    "\n\n½-½": "1/2-1/2",
    "\nWhite did not resign.": "*",
    "\n\nPage 1/2": "*",
}


def dressed(seed, dress):
    chance = random.Random(seed)
    board = random_board(seed, chance.randrange(6, 50))
    ending = (
        chance.choice(list(ENDINGS)) if dress not in ("csv", "json") and not board.is_game_over() else None
    )
    text = DRESSES[dress](chance, board.root().variation_san(board.move_stack).split(), board)
    return text + (ending or ""), [move.uci() for move in board.move_stack], ENDINGS.get(ending)


@pytest.mark.parametrize("dress", DRESSES)
@given(seeds)
@settings(max_examples=25)
def test_a_dressed_game_is_right_or_not_ok(dress, seed):
    text, moves, result = dressed(seed, dress)
    games = movetext.parse(text, errors="keep")
    if games and all(game.status == "ok" for game in games):
        assert [game.uci() for game in games] == [moves], text
        assert result in (None, games[0].tags["Result"]), text


@pytest.mark.parametrize("dress", ["markdown", "quoted", "paragraphs", "spoken", "csv", "json"])
def test_doubting_is_not_the_way_out(dress):
    for seed in range(10):
        text, moves, _ = dressed(seed, dress)
        assert (one(text).uci(), one(text).status) == (moves, "ok"), text


def tree(node):
    return (
        node.uci(),
        node.nags,
        node.comments,
        node.starting_comments,
        [tree(child) for child in node.variations],
    )


@given(seeds)
def test_tagged_and_untagged_text_give_one_tree(seed):
    game = annotated_game(seed)
    with_tags = one(str(game))
    without = one(
        str(game).partition("\n\n")[2],
        fen=None if with_tags.start() == movetext.Position() else with_tags.start().fen(),
    )
    if without.start() == with_tags.start():
        assert (tree(without.root), without.status) == (tree(with_tags.root), "ok")


@given(seeds, strategies.booleans())
def test_no_word_is_lost(seed, with_tags):
    chance = random.Random(seed)
    board = random_board(seed, 20)
    words = [*board.root().variation_san(board.move_stack).split(), "*"]
    marks = [f"zq{letter}q" for letter in "ijklmn"]
    for mark in marks:
        form = chance.choice(["{}", "{{{}}}", "({})", "\n\n{}\n\n", "; {}\n", "*{}*", "[{}]", "{}:"])
        words.insert(chance.randrange(len(words) + 1), form.format(mark))
    text = '[Event "?"]\n\n' * with_tags + " ".join(words)
    kept = "".join(game.pgn() for game in movetext.parse(text, errors="keep"))
    line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
    for place in (found.place for found in movetext.check(text.encode()).diagnostics if found.column):
        start = line_starts[place.line - 1] + place.column - 1
        kept += text[start : start + place.length]
    assert [mark for mark in marks if mark not in kept] == [], text


PIECES = [
    '{"',
    '"pgn":',
    "[",
    "]",
    "}",
    '"',
    ",",
    "\t",
    "|",
    "---",
    "\n",
    "\r",
    "\\n",
    "> ",
    "1. e4",
    " e5",
    "moves",
    "1-0",
]
PIECES += [
    '[A "b"]',
    "Content-Type: ",
    "multipart/x; boundary=",
    "--",
    "□",
    "*",
    "(",
    ")",
    "White won",
    "0-0",
    "\0",
]


@given(strategies.lists(strategies.sampled_from(PIECES), max_size=20))
@settings(max_examples=300)
def test_any_wrapper_gives_sound_games_or_a_clear_error(pieces):
    with contextlib.suppress(movetext.InputError):
        for game in movetext.parse("".join(pieces), errors="keep"):
            assert one(game.pgn()).uci() == game.uci()
