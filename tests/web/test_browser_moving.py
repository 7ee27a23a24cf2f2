"""Saved work as one file, in Chromium."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from web.harness import COLLE, DOUBTED_PLY, scoresheet
from web.reviewer import accept_until, press, second_choice
from web.user import (
    box,
    choose_files,
    click,
    download,
    downloaded_games,
    names,
    reload,
    reopen,
    stored,
    tag,
    transfer,
    visit,
)

VERSION_1 = Path(__file__).with_name("work_version_1.movetext")


def exported(page):
    click(page, "Earlier work", ".top")
    file = download(page, "Export all work")
    page.keyboard.press("Escape")
    return file


def take_in(page, file):
    click(page, "Earlier work", ".top")
    choose_files(page, [("work.movetext", file)], "Import work")


def test_work_goes_to_serve_and_back_with_its_photos_and_decisions(open_page, server_link):
    here, there = open_page(locale="en-US"), open_page(server_link, locale="en-US")
    box(here).fill("1. c4 e5")
    tag(here, "White").fill("Player A")
    choose_files(here, [("a.jpg", scoresheet(COLLE))])
    accept_until(here, "Move 10, White")
    chosen = second_choice(here)
    press(here, "2")
    tag(here, "Black").fill("Player B")
    box(there).fill("1. d4 d5")

    take_in(there, exported(here))
    expect(there.locator(".toasts")).to_contain_text("2 pieces of work were imported")
    reload(there)
    expect(box(there)).to_have_value("1. d4 d5")
    visit(there, "Review")
    (game,) = downloaded_games(there)
    assert (game.san()[DOUBTED_PLY - 1], game.tags["Black"]) == (chosen, "Player B")
    reopen(there, "1. c4 e5")
    assert names(there) == ["Player A"]

    tag(there, "White").fill("Player C")
    take_in(here, file := exported(there))
    expect(here.locator(".toasts")).to_contain_text("pieces of work were imported")
    visit(here, "Read")
    assert names(here) == ["Player A"]
    take_in(here, file)
    expect(here.locator(".toasts")).to_contain_text("is here already")


def test_a_file_of_version_1_opens(page):
    """Later releases must pass this as it stands."""
    transfer(page, "drop", "any name", VERSION_1.read_bytes())
    expect(box(page)).to_have_value("1. e4 e5 2. Sf3")
    assert names(page) == ["Player A"]
    visit(page, "Review")
    assert downloaded_games(page)[0].san()[18] == "Rfd1"
    reopen(page, "1. c4")
    expect(box(page)).to_have_value("1. c4")


def with_state(view, **state):
    works = [{"view": view, "time": 0, "isOpen": True, "state": {"id": "a", **state}}]
    header = json.dumps({"works": works, "forms": {}, "files": []}).encode()
    return b"movetext work 1 %d\n%s" % (len(header), header)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda file: file[:-1], "damaged or cut short"),
        (lambda file: file.replace(b"work 1", b"work 2", 1), "saved by a newer movetext"),
        (lambda file: b"1. e4", "no file of saved work"),
        (lambda file: with_state("read", chunks="1. e4"), "damaged"),
        (lambda file: with_state("board", positions=[None]), "damaged"),
        (lambda file: with_state("constructor"), "saved by a newer movetext"),
    ],
)
def test_a_bad_file_changes_nothing(page, spoil, said):
    before = stored(page)
    take_in(page, spoil(VERSION_1.read_bytes()))
    expect(page.get_by_role("alert")).to_contain_text(said)
    assert stored(page) == before
