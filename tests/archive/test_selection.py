import io
import random
import shutil
import subprocess

import chess.pgn
import pytest
from games import converted, random_board, run, tagged

import movetext
from movetext import Selection

PGN_EXTRACT = shutil.which("pgn-extract") or shutil.which("pgn-extract", path="/usr/games")
AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR"


def archive():
    chance, games = random.Random(1), []
    for number in range(300):
        seed = chance.randrange(200)
        moves = chess.Board().variation_san(random_board(seed, 4 + seed % 30).move_stack)
        tags = {
            "Round": number,
            "White": chance.choice(["Alpha, A", "Beta, B"]),
            "Black": chance.choice(["Gamma", "Alpha, A"]),
        }
        tags |= {"Date": f"{chance.randrange(1960, 1966)}.06.15", "ECO": chance.choice(["B90", "B12", "C42"])}
        tags |= {name: chance.randrange(2000, 2800) for name in ("WhiteElo", "BlackElo")}
        games.append(tagged(moves, "*" if "#" in moves else chance.choice(["1-0", "0-1"]), **tags))
    return "".join(games).encode()


ARCHIVE = archive()


def rounds(data, **selection):
    return [game.tags["Round"] for game in movetext.read(data, select=Selection(**selection))]


@pytest.mark.skipif(not PGN_EXTRACT, reason="pgn-extract is not installed")
@pytest.mark.parametrize(
    ("ours", "flags", "criteria"),
    [
        ("--player Alpha", "-TpAlpha", ""),
        ("--white Beta --black Gamma", "-TwBeta -TbGamma", ""),
        ("--result 1-0", "-Tr1-0", ""),
        ("--where ECO=B*", "-TeB", ""),
        ("--since 1963", "-Tda1962", ""),
        ("--until 1961", "-Tdb1962", ""),
        ("--min-plies 10 --max-plies 20", "-pl10 -pu20", ""),
        ("--min-rating 2500 --rating-of either", "", 'Elo >= "2500"'),
        ("--min-rating 2500", "", 'WhiteElo >= "2500"\nBlackElo >= "2500"'),
        (f"--position {AFTER_E4}", "", f'FEN "{AFTER_E4} b KQkq e3 0 1"'),
        ("--unique-moves", "-D", ""),
    ],
)
def test_selections_equal_those_of_pgn_extract(tmp_path, ours, flags, criteria):
    (path := tmp_path / "games.pgn").write_bytes(ARCHIVE)
    (tmp_path / "criteria").write_text(criteria + "\n")
    command = [PGN_EXTRACT, "-s", *flags.split(), *["-tcriteria"] * bool(criteria), path]
    expected = rounds(subprocess.run(command, capture_output=True, cwd=tmp_path, check=True).stdout)
    assert 0 < len(expected) < 300
    assert rounds(run("convert", path, *ours.split()).stdout.encode()) == expected


@pytest.mark.parametrize(
    "selection",
    [{"player": "alpha"}, {"min_plies": 20}, {"duplicates": "players"}, {"sample": 9}, {"first": 70}],
)
def test_both_readers_select_alike(selection):
    half_messy = ARCHIVE.replace(b"1. ", b"1 ", 200)
    assert rounds(half_messy, **selection) == rounds(ARCHIVE, **selection)


def test_dates_speeds_and_names():
    data = "".join(
        [
            tagged(
                "1. e4", Round=1, Date="????.??.??", UTCDate="2020.05.01", TimeControl="120+1", White="MÜLLER"
            ),
            tagged("1. e4", Round=2, Date="2020.??.??", TimeControl="180+2"),
            tagged("1. e4", Round=3, TimeControl="40/7200:3600"),
            tagged("1. e4", Round=4, Date="2020.04.30", TimeControl="1/259200"),
        ]
    ).encode()
    assert rounds(data, since="2020", until="2020") == ["1", "2", "4"]
    assert rounds(data, since="2020-05") == rounds(data, player="müller") == ["1"]
    speeds = ("bullet", "blitz", "classical", "correspondence")
    assert [rounds(data, speed=speed) for speed in speeds] == [["1"], ["2"], ["3"], ["4"]]


def test_duplicates_need_the_same_players_unless_told_otherwise():
    data = (
        tagged("1. e4", Round=1) + tagged("1. e4 {note}", Round=2) + tagged("1. e4", Round=3, White="Other")
    ).encode()
    assert (rounds(data, duplicates="players"), rounds(data, duplicates="moves")) == (["1", "3"], ["1"])


def test_a_sample_depends_on_its_seed_and_keeps_the_order():
    sample = rounds(ARCHIVE, sample=20, seed=1)
    assert len(sample) == 20 and sample == sorted(sample, key=int) and int(sample[-1]) > 200
    assert sample == rounds(ARCHIVE, sample=20, seed=1) != rounds(ARCHIVE, sample=20, seed=2)


def test_a_game_that_fails_a_tag_filter_is_not_reported():
    summary = movetext.convert(tagged("1. e5", White="A").encode(), None, select=Selection(white="B"))
    assert (summary.filtered, summary.errors) == (1, 0)


def test_every_game_is_accounted_for_and_rejects_are_untouched():
    bad = tagged("1.e4   Ke7?! {é}", White="Alpha").encode("cp1252")
    output, rejects = io.BytesIO(), io.BytesIO()
    selection = Selection(white="Alpha", duplicates="moves")
    summary = movetext.convert(ARCHIVE + bad + ARCHIVE, output, select=selection, rejects=rejects)
    assert rejects.getvalue() == bad
    assert (summary.games, summary.rejected, summary.written) == (601, 1, output.getvalue().count(b"[Event "))
    assert summary.filtered and summary.duplicates


def test_layout_options():
    text = tagged("1. e4 $1 {a} (1. d4 d5) e5 2. Nf3 Nc6", ECO="C44")
    output = run(
        "convert",
        "--no-comments",
        "--no-nags",
        "--no-variations",
        "--no-extra-tags",
        "--width",
        "12",
        stdin=text,
    ).stdout
    assert output.endswith('[Result "*"]\n\n1. e4 e5 2.\nNf3 Nc6 *\n\n')
    assert run("convert", "--count", stdin=text * 3).stdout == "3\n"


def test_threads_do_not_change_the_output():
    data = ARCHIVE * 30 + tagged("1. Sf3").encode() + ARCHIVE * 10
    assert converted(data, jobs=3) == converted(data, jobs=1)
