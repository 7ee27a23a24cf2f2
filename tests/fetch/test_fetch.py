import socket
from datetime import date

import pytest
from fetch.sites import Reply, chesscom_game, lichess_game, seconds

import movetext
from movetext.cli import main


def opponents(sites, site, user="ann", **options):
    return [game.tags["Black"] for game in movetext.fetch(site, user, base_url=sites.url, **options)]


def command(sites, *arguments):
    return main(["fetch", *map(str, arguments), "--base-url", sites.url])


def refusal(status, *headers):
    return lambda good: Reply(status, b"<html>No</html>", headers)


def cut_before(text):
    return lambda good: good._replace(cut_at=good.body.rindex(text))


@pytest.mark.parametrize("site", ["lichess", "chesscom"])
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["Cy", "Bo", "Di"]),
        ({"max": 2}, ["Cy", "Bo"]),
        ({"since": "2025", "until": "2025"}, ["Cy", "Bo", "Di"]),
        ({"since": "2025-04"}, []),
        ({"until": "2010"}, []),
    ],
)
def test_games_come_newest_first(sites, site, options, expected):
    assert opponents(sites, site, "Ann", **options) == expected


def test_a_game_keeps_its_moves_and_clocks(sites):
    game = next(movetext.fetch("chesscom", "ann", base_url=sites.url))
    assert (game.uci(), game.status) == (["f2f3", "e7e5", "g2g4", "d8h4"], "ok")
    assert game.root.next().clock() == 179.1


def test_lichess_gets_whole_days_in_milliseconds(sites):
    assert opponents(sites, "lichess", since="2025-03-10", until=date(2025, 3, 10), max=5) == ["Bo"]
    query = sites.seen[0].query
    expected = seconds(10, 0) * 1000, seconds(11, 0) * 1000 - 1, 5
    assert (int(query["since"]), int(query["until"]), int(query["max"])) == expected
    opponents(sites, "lichess", since="2001")
    assert sites.seen[1].query["since"] == "1356998400070"


def test_chesscom_asks_only_for_the_months_that_are_needed(sites):
    assert opponents(sites, "chesscom", "ANN", since="2025-02-01", until="2025-03-01") == ["Bo"]
    assert [seen.path.split("games/")[1] for seen in sites.seen] == ["archives", "2025/03", "2025/02"]
    sites.seen.clear()
    opponents(sites, "chesscom", max=1)
    assert len(sites.seen) == 2


def test_the_token_goes_to_lichess_alone(sites, monkeypatch):
    monkeypatch.setenv("LICHESS_TOKEN", "lip_secret")
    monkeypatch.setenv("MOVETEXT_CONTACT", "club@example.org")
    opponents(sites, "lichess")
    opponents(sites, "chesscom")
    first, *others = (seen.headers for seen in sites.seen)
    assert first["Authorization"] == "Bearer lip_secret"
    assert not any("Authorization" in headers for headers in others)
    assert {one["User-Agent"] for one in (first, *others)} == {
        f"movetext/{movetext.__version__} (club@example.org)"
    }


def test_a_bad_token_is_not_repeated_in_the_error(sites):
    with pytest.raises(movetext.UsageError, match="LICHESS_TOKEN") as raised:
        opponents(sites, "lichess", token="secret\nHost: x")
    assert "secret" not in str(raised.value)


def test_games_that_are_left_out_are_counted(sites):
    notes = []
    sites.months["2025/01"] = None
    sites.months["2025/02"] = [chesscom_game(3, 2, rules="crazyhouse"), None]
    assert opponents(sites, "chesscom", on_note=notes.append) == ["Cy", "Bo"]
    assert notes == [
        "Chess.com lists 2025-01, but does not have its games (404)",
        "left out 2 games with no PGN",
        "left out 1 game of the variant crazyhouse",
    ]


def test_variants_do_not_use_up_max(sites):
    notes = []
    sites.lichess.insert(1, lichess_game(15, "Ed", "Crazyhouse", "1. e4 d5 2. exd5 Qxd5 3. P@e4 0-1"))
    assert opponents(sites, "lichess", max=2, on_note=notes.append) == ["Cy", "Bo"]
    assert notes == ["left out 1 game of the variant Crazyhouse"]


@pytest.mark.parametrize("site", ["lichess", "chesscom"])
def test_a_rate_limit_is_waited_out(sites, pauses, site):
    sites.faults = [refusal(429), refusal(429), refusal(429, ("Retry-After", 7))]
    assert opponents(sites, site) == ["Cy", "Bo", "Di"]
    assert pauses == [60, 120, 7]


def test_a_lasting_rate_limit_is_an_error(sites, pauses):
    sites.faults = [refusal(429)] * 9
    with pytest.raises(movetext.InputError, match="try again later"):
        opponents(sites, "lichess")
    assert len(sites.seen) == 4


@pytest.mark.parametrize(
    ("site", "fault", "message"),
    [
        ("lichess", refusal(404), "may be unknown or closed.*LICHESS_TOKEN"),
        ("lichess", refusal(401), "401.*token"),
        ("lichess", refusal(200), "other than PGN"),
        ("lichess", refusal(503), "503"),
        ("chesscom", refusal(404), "knows no player called ann"),
        ("chesscom", refusal(410), "knows no player"),
        ("chesscom", refusal(403), "MOVETEXT_CONTACT"),
        ("chesscom", refusal(200), "other than a list"),
    ],
)
def test_refusals_are_explained(sites, site, fault, message):
    sites.faults = [fault]
    with pytest.raises(movetext.InputError, match=message):
        opponents(sites, site)
    assert len(sites.seen) == 1


@pytest.mark.parametrize("hangs_up", [True, False])
def test_a_broken_stream_goes_on_with_no_game_lost_or_doubled(sites, hangs_up):
    sites.lichess.insert(2, lichess_game(10, "Ed"))  # in the same second as the one before

    def fault(good):
        at = good.body.index(b"2. g4", good.body.index(b'"Ed"'))
        return good._replace(cut_at=at) if hangs_up else Reply(body=good.body[:at])

    sites.faults = [fault]
    games = list(movetext.fetch("lichess", "ann", base_url=sites.url))
    assert [(game.tags["Black"], len(game.uci())) for game in games] == [
        (name, 4) for name in ("Cy", "Bo", "Ed", "Di")
    ]


def test_a_broken_month_is_asked_for_again(sites):
    sites.faults = [lambda good: good, cut_before(b"Qh4")]
    assert opponents(sites, "chesscom") == ["Cy", "Bo", "Di"]


def test_the_command_keeps_the_whole_games_of_a_failed_download(sites, tmp_path, capsys):
    sites.faults = [cut_before(b"2. g4")] * 2
    assert command(sites, "lichess", "ann", "-o", tmp_path / "ann.pgn") == 2
    assert [game.tags["Black"] for game in movetext.read(tmp_path / "ann.pgn")] == ["Cy", "Bo"]
    assert "only the newest 2 games; --until 2025-03-10 gets the rest" in capsys.readouterr().err


def test_the_command_writes_any_format(sites, capfd):
    assert command(sites, "chesscom", "ann", "--max", 2, "--to", "san", "--lang", "de") == 0
    assert capfd.readouterr().out == "1. f3 e5 2. g4 Dh4#\n" * 2


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["nobody"], 2, "404"),
        (["ann", "--since", "2026"], 1, "no game of ann"),
        (["../admin"], 2, "a user name has letters"),
        (["ann", "--since", "01/02/2025"], 2, "such as 2025-03-01"),
        (["ann", "--until", "2025-02-30"], 2, "such as 2025-03-01"),
        (["ann", "--since", "2025-03", "--until", "2025-02"], 2, "is after"),
    ],
)
def test_a_call_with_no_games_leaves_the_output_alone(sites, tmp_path, capsys, arguments, status, message):
    output = tmp_path / "games.pgn"
    output.write_text("earlier")
    assert command(sites, "lichess", *arguments, "-o", output) == status
    assert message in capsys.readouterr().err
    assert output.read_text() == "earlier"


def test_an_unreachable_site_is_named():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        with pytest.raises(movetext.InputError, match="Lichess cannot be reached"):
            list(movetext.fetch("lichess", "ann", base_url=url))


@pytest.mark.parametrize("url", ["", "127.0.0.1:8000", "ftp://127.0.0.1", "http://"])
def test_a_bad_base_url_is_refused_at_once(url):
    with pytest.raises(movetext.UsageError, match="base URL"):
        movetext.fetch("lichess", "ann", base_url=url)
