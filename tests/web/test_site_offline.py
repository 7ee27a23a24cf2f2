"""The site on the device: what it loads, offline use and updates, in Chromium."""

import gzip
import json
import shutil

import pytest
from diagram import drawing
from playwright.sync_api import expect

from web.harness import COLLE, build_site, hosting, scoresheet
from web.pseudo import PHONE
from web.samples import GERMAN, samples
from web.user import (
    box,
    choose_files,
    click,
    download,
    downloaded_games,
    fen,
    names,
    reload,
    stored,
    tag,
    transfer,
    visit,
)

ABOUT = "Offline use, storage and licences"


@pytest.fixture
def host(site_folder):
    with hosting(site_folder) as running:
        yield running


@pytest.fixture
def phone(open_page, host):
    return open_page(host.link, service_workers="allow", **PHONE)


def until_kept(page):
    page.evaluate(
        "new Promise((done) => setInterval(() => navigator.serviceWorker.controller && done(), 50))"
    )


def parts_of(folder):
    (built,) = folder.glob("app-*/site/built.js")
    return json.loads(built.read_text("utf-8").removeprefix("export default ").rstrip(";\n"))["parts"]


def loaded(host):
    return {name for name, part in parts_of(host.folder).items() if set(part["pieces"]) & set(host.asked)}


def use_it_all(page, white):
    visit(page, "Read")
    box(page).fill(GERMAN)
    assert downloaded_games(page)[0].san()[4] == "Bb5"
    click(page, "Export…")
    page.get_by_label("Format").select_option("pdf")
    assert download(page, "Download").startswith(b"%PDF")
    page.keyboard.press("Escape")
    transfer(page, "drop", f"{white}.png", drawing.encoded(drawing.board()))
    expect(fen(page)).to_have_value(f"{drawing.MIDDLEGAME} w kq - 0 1")
    expect(page.locator(".chessboard use").first).to_be_visible()
    transfer(page, "drop", f"{white}.pdf", samples()["book.pdf"][0])
    expect(page.get_by_role("img", name="Page 1")).to_be_visible()
    visit(page, "Read")
    choose_files(page, [(f"{white}.jpg", scoresheet(COLLE))])


def test_with_the_server_stopped_a_reload_does_it_all_again(phone, host):
    everywhere = []
    phone.context.on("request", lambda request: everywhere.append(request.url))
    use_it_all(phone, "first")
    expect(phone.locator(".review-bar")).to_be_visible()
    until_kept(phone)
    host.is_down = True
    reload(phone)
    assert downloaded_games(phone)[0].san()[:4] == list(COLLE[:4])
    use_it_all(phone, "second")
    click(phone, "Start a new review")
    assert downloaded_games(phone)[0].san()[:4] == list(COLLE[:4])
    assert everywhere and all(url.startswith((host.link, "blob:", "data:")) for url in everywhere)


def test_text_is_light_and_each_part_comes_when_it_is_needed(phone, host):
    box(phone).fill(GERMAN)
    assert names(phone) == ["Müller"]
    until_kept(phone)
    files = [file for name in set(host.asked) if (file := host.folder / name).is_file()]
    assert 5e6 < sum(len(gzip.compress(file.read_bytes())) for file in files) < 12e6
    assert loaded(host) == {"python", "stdlib", "movetext"}
    choose_files(phone, [("a.jpg", scoresheet(COLLE))])
    expect(phone.get_by_role("dialog").locator(".preparing")).to_contain_text("Loading")
    expect(phone.locator(".review-bar")).to_be_visible()
    assert "reader.onnx" in loaded(host) and not loaded(host) & {"pdf", "printing", "squares.onnx", "http"}


def test_a_photo_waits_for_a_library_that_another_imports(phone, host, site_folder, tmp_path):
    until_kept(phone)
    host.folder = shutil.copytree(site_folder, tmp_path / "spoilt")
    (host.folder / parts_of(site_folder)["numpy"]["pieces"][1]).write_bytes(b"cut short")
    visit(phone, "Review")
    choose_files(phone, [("a.jpg", scoresheet(COLLE))], "Choose pictures")
    expect(phone.get_by_role("alert")).to_contain_text("could not be downloaded")
    host.folder = site_folder
    reload(phone)
    expect(phone.locator(".review-bar")).to_be_visible()


def test_all_parts_can_be_loaded_ahead(phone, host):
    until_kept(phone)
    click(phone, ABOUT)
    phone.get_by_role("button", name="Load the rest now").click()
    expect(phone.get_by_role("dialog")).to_contain_text("All of movetext is on this device")
    phone.keyboard.press("Escape")
    host.is_down = True
    transfer(phone, "drop", "a.png", drawing.encoded(drawing.board()))
    expect(fen(phone)).to_have_value(f"{drawing.MIDDLEGAME} w kq - 0 1")


def test_it_can_be_installed_and_asks_for_lasting_storage(phone):
    session = phone.context.new_cdp_session(phone)
    manifest = session.send("Page.getAppManifest")
    assert not manifest["errors"] and manifest["manifest"]["startUrl"] == phone.url
    assert manifest["manifest"]["display"] == "kStandalone"
    for icon in json.loads(manifest["data"])["icons"]:
        assert phone.request.get(phone.url + icon["src"]).ok
    expect(phone.get_by_text("your photos never leave it")).to_be_visible()
    until_kept(phone)
    phone.evaluate("void (navigator.storage.persist = async () => (window.asked = true))")
    box(phone).fill("1. e4")
    assert phone.evaluate("window.asked")


@pytest.fixture(scope="module")
def newer_folder(tmp_path_factory):
    build_site(folder := tmp_path_factory.mktemp("newer"), "--download", "https://example.org/newer")
    return folder


def test_an_update_waits_for_the_user_and_keeps_work_and_parts(phone, host, newer_folder):
    def version():
        return phone.evaluate("document.querySelector('script').src").split("/")[-2]

    box(phone).fill(GERMAN.replace("Müller", "?"))
    tag(phone, "White").fill("Player A")
    choose_files(phone, [("old.pgn", samples()["old.pgn"][0])])
    expect(box(phone)).to_have_value(GERMAN.strip())
    until_kept(phone)
    before, host.folder = version(), newer_folder
    reload(phone)
    expect(phone.locator(".toasts")).to_contain_text("A new version of movetext is ready")
    assert version() == before and names(phone) == ["Müller"]

    host.is_down = True
    box(phone).press_sequentially(" ")
    with phone.expect_navigation():
        click(phone, "Update")
    assert version() == next(newer_folder.glob("app-*")).name != before
    assert "Player A" in stored(phone) and len(box(phone).input_value()) == len(GERMAN)
    choose_files(phone, [("other.pgn", GERMAN.replace("Müller", "Köhler").encode("cp1252"))])
    expect(box(phone)).to_have_value(GERMAN.replace("Müller", "Köhler").strip())
    kept = phone.evaluate(
        "caches.open(`movetext ${location.pathname}`).then(async (cache) => (await cache.keys()).map((one) => one.url))"
    )
    assert kept and not any(before in url for url in kept)


@pytest.mark.parametrize(
    ("content", "said"), [(None, "newer movetext"), (b"<html>Log in", "could not be downloaded")]
)
def test_a_part_that_is_gone_or_wrong_is_neither_used_nor_kept(
    phone, host, site_folder, tmp_path, content, said
):
    until_kept(phone)
    host.folder = shutil.copytree(site_folder, tmp_path / "spoilt")
    piece = host.folder / parts_of(site_folder)["encodings"]["pieces"][0]
    piece.write_bytes(content.ljust(piece.stat().st_size)) if content else piece.unlink()
    choose_files(phone, [("old.pgn", samples()["old.pgn"][0])])
    expect(phone.get_by_role("alert")).to_contain_text(said)
    host.folder = site_folder
    reload(phone)
    expect(box(phone)).to_have_value(GERMAN.strip())
