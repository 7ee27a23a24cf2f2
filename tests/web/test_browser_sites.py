"""Sending, fetching and the drill under failed requests, in Chromium."""

import os
from contextlib import nullcontext
from random import Random

import pytest
from fetch.sites import STUDY, TOKEN, Reply
from games import tagged
from playwright.sync_api import expect

import movetext
from web.user import answered, box, click, download, held_back, names, reload, reopen, server_down, visit

SEEDS = range(int(os.environ.get("MOVETEXT_WALKS", 1)))
TEN = [f"Player {number}." for number in range(10)]


@pytest.fixture(autouse=True)
def empty_study(sites):
    yield
    sites.chapters, sites.faults = [], []


def open_sending(page):
    click(page, "Export…")
    click(page, "Send to Lichess…")
    page.get_by_label("Link or ID").fill(f"https://lichess.org/study/{STUDY}")
    page.get_by_label("Token").fill(TOKEN)


def fates(page):
    click(page, "Send 10 games")
    expect(page.get_by_role("dialog").get_by_role("progressbar")).to_have_count(0)
    return page.get_by_role("list", name="Games sent").locator(".chip").all_inner_texts()


def breaking_after(count, fault=lambda good: good._replace(cut_at=3)):
    return [lambda good: good] * (1 + count) + [fault]


def test_a_send_that_breaks_gives_every_game_its_fate(page, sites):
    box(page).fill("".join(tagged("1. e4", White=name) for name in TEN))
    open_sending(page)
    sites.faults = breaking_after(3)
    assert fates(page) == ["sent"] * 3 + ["unknown"] + ["not sent"] * 6
    expect(page.get_by_role("heading", name="3 of 10 sent, 1 unknown, 6 not sent")).to_be_visible()
    with held_back(page, "push"):
        click(page, "Send 10 games")
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".toasts")).to_contain_text("stopped: 0 of 10 sent, 10 unknown")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_through_the_dialogs_never_gives_a_false_fate_or_a_stale_file(page, sites, seed):
    random = Random(seed)
    box(page).fill("".join(tagged("1. e4", White=name) for name in TEN))
    for _ in range(6):
        click(page, "Export…")
        dialog = page.get_by_role("dialog")
        dialog.get_by_label("Games").select_option(index=(alone := random.randrange(2)))
        expect(dialog.get_by_label("Preview")).to_contain_text(TEN[0])
        with server_down(page) if (down := random.random() < 0.3) else nullcontext():
            dialog.get_by_label("Format").select_option(random.choice(["san", "uci", "json"]))
            expect(dialog).not_to_contain_text("Preparing…")
        if down:
            expect(dialog.get_by_role("button", name="Download")).to_be_disabled()
        else:
            lines = download(page, "Download").decode().splitlines()
            assert lines == dialog.get_by_label("Preview").inner_text().splitlines()
            assert len(lines) == (1 if alone else 10)
        page.keyboard.press("Escape")
        if random.random() < 0.3:
            reload(page)
        open_sending(page)
        failure = random.choice([lambda good: good._replace(cut_at=3), lambda good: Reply(503)])
        sites.faults = breaking_after(random.randrange(3), failure)
        with server_down(page) if random.random() < 0.3 else nullcontext():
            found = fates(page)
        for name, fate in zip(TEN, found, strict=True):
            copies = sum(name in chapter for chapter in sites.chapters)
            assert copies <= 1 and (copies or fate not in ("sent", "there already")), (name, fate)
        page.keyboard.press("Escape")


def start_fetch(page, user):
    visit(page, "Fetch")
    page.get_by_label("User name").fill(user)
    click(page, "Fetch games")


def test_a_study_link_gives_every_chapter(page, sites):
    sites.chapters = [tagged("1. e4", White=number) for number in range(64)]
    start_fetch(page, f"https://lichess.org/study/{STUDY}")
    expect(page.locator(".game-list h2")).to_have_text("64 games")


def test_a_fetch_that_ends_while_text_is_typed_waits_to_be_opened(page):
    with held_back(page, "fetch"):
        start_fetch(page, "Ann")
        visit(page, "Read")
        box(page).press_sequentially("1. e4")
    expect(page.locator(".toasts")).to_contain_text("Fetched 3 games")
    page.keyboard.type(" e5")
    expect(box(page)).to_have_value("1. e4 e5")
    click(page, "Open", ".toasts")
    assert names(page) == ["Ann"] * 3


@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_through_fetch_loses_neither_games_nor_text(page, sites, seed):
    random, texts = Random(seed), []
    for step in range(8):
        sites.chapters = [tagged("1. e4", White=f"Fetch{step}")] * random.randint(1, 64)
        down, typing = random.random() < 0.25, random.random() < 0.5
        with server_down(page) if down else nullcontext():
            with held_back(page, "fetch"):
                start_fetch(page, f"lichess.org/study/{STUDY}")
                if typing:
                    visit(page, "Read")
                    box(page).fill(text := f"{{Typed{step}}} 1. d4")
                    texts.append(f"Typed{step}")
            if down:
                visit(page, "Fetch")
                expect(page.get_by_role("main")).to_contain_text("does not answer")
                continue
        if typing:
            expect(page.locator(".toasts")).to_contain_text("Fetched")
            expect(box(page)).to_have_value(text)
            reload(page)
            reopen(page, f"Fetch{step}")
        expect(page.locator(".game-heading")).to_contain_text(f"Fetch{step}")
        assert names(page) == [f"Fetch{step}"] * len(sites.chapters)
    visit(page, "Read")
    for text in texts:
        if text not in box(page).input_value():
            reopen(page, text)
            expect(box(page)).to_have_value(f"{{{text}}} 1. d4")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_through_practice_counts_only_first_answers_that_were_marked(page, seed):
    random, asked, right = Random(seed), 0, 0
    visit(page, "Practice")
    page.get_by_label("Your move").wait_for()
    for _ in range(8):
        with answered(page, "drill/question") as answer:
            click(page, random.choice(["Castling", "Promotion", "By rank"]))
        question, first = answer[0], True
        expect(page.locator(".chessboard")).to_have_attribute("data-fen", question["fen"])
        san = movetext.Position(question["fen"]).san(question["uci"])
        for given in [*random.sample([san.lower(), san + "x", "Ka1"], random.randrange(3)), san]:
            page.get_by_label("Your move").fill(given)
            expect(page.locator(".feedback")).to_have_count(0)
            if random.random() < 0.3:
                with server_down(page), answered(page, "drill/answer"):
                    page.keyboard.press("Enter")
                expect(page.locator(".feedback")).to_have_count(0)
                continue
            page.keyboard.press("Enter")
            expect(page.locator(".feedback b")).to_have_text(f"Right: {san}" if given == san else "Not yet")
            asked, right, first = asked + first, right + (first and given == san), False
            expect(page.get_by_text(f"{right} of {asked} at the first try")).to_be_visible()


@pytest.mark.parametrize("size", [(390, 664), (360, 640), (375, 553)])
def test_on_a_phone_the_answer_field_starts_above_the_tab_bar(open_page, size):
    page = open_page(viewport={"width": size[0], "height": size[1]}, is_mobile=True, has_touch=True)
    visit(page, "Practice")
    page.get_by_label("Your move").wait_for()
    for topic in ("En passant", "Promotion"):
        with answered(page, "drill/question") as answer:
            click(page, topic)
        expect(page.locator(".chessboard")).to_have_attribute("data-fen", answer[0]["fen"])
        field = page.get_by_label("Your move").bounding_box()
        assert field["y"] + field["height"] <= page.get_by_role("navigation").bounding_box()["y"]
