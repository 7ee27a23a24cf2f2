import io
import os
import signal

import pytest
import zstandard
from diagram import drawing
from distributed import Client, LocalCluster
from games import run, tagged
from scan import paper

import movetext
from movetext import Selection
from movetext.batch import pipeline

GAMES = "".join(
    tagged(
        "1. e4 e5 2. Sf3" if number % 97 == 0 else "1. e5" if number % 501 == 0 else "1. d4 d5",
        White=number % 3000,
    )
    for number in range(20_000)
).encode()


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "_CLUSTER_BLOCK", 40_000)
    (tmp_path / "games.pgn.zst").write_bytes(zstandard.compress(GAMES))
    return tmp_path / "games.pgn.zst"


def result(path, **options):
    output = io.BytesIO()
    summary = movetext.convert(path, output, **options)
    return output.getvalue(), summary


@pytest.mark.parametrize(
    "options",
    [
        {"select": Selection(duplicates="players")},
        {"to": "parquet"},
        {"to": "json", "select": Selection(sample=50)},
    ],
)
def test_a_cluster_gives_the_bytes_of_a_local_run(cluster, path, options):
    assert result(path, scheduler=cluster.scheduler_address, **options) == result(path, **options)


def test_check_on_a_cluster(cluster, path):
    assert run("check", path, "--scheduler", cluster.scheduler_address).stdout == run("check", path).stdout


def test_pictures_on_a_cluster(cluster, tmp_path):
    address = cluster.scheduler_address
    (tmp_path / "book.pdf").write_bytes(drawing.pdf(drawing.board(), drawing.board(drawing.ENDGAME)))
    form, boxes = paper.foreign_form("nmm", "boxes")
    (tmp_path / "sheet.jpg").write_bytes(paper.saved(paper.write(form, paper.OPERA, boxes)))
    pages = tmp_path / "book.pdf"
    for command in (
        ["diagram", pages],
        ["book", pages, "--pages", "1"],
        ["scan", "--each", tmp_path / "sheet.jpg"],
    ):
        local = run(*command)
        assert local.returncode == 0 and local.stdout
        assert run(*command, "--scheduler", address).stdout == local.stdout


def test_a_worker_that_is_killed_midway_costs_nothing(cluster, path):
    with Client(cluster, set_as_default=False) as client:
        victims = list(client.run(os.getpid).values())[:1]

    def kill(found):
        if victims and found.line > 30_000:
            os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    assert result(path, scheduler=cluster.scheduler_address, on_diagnostic=kill)[0] == result(path)[0]
    assert not victims
