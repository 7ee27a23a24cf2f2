"""The app as a double click starts it: with no terminal, twice, and with its port taken."""

import socket
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from movetext.web.desktop import launcher
from movetext.web.desktop.folder import Folder
from web.user import box, click, stored


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Desktop:
    def __init__(self):
        self.folder, self.opened, self.alerts = Folder(), [], []
        self.folder.add_port(free_port())

    def double_click(self):
        assert launcher.main([]) == 0, self.alerts
        return self.opened[-1]

    def starts(self):
        return self.folder.log.read_text("utf-8").count(" starts\n")

    def quit(self):
        if running := self.folder.running():
            httpx.post(f"{running.link}api/quit", json={}, trust_env=False).raise_for_status()
        with self.folder.hosting.acquire(timeout=30):
            pass


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    monkeypatch.setenv("MOVETEXT_APP_FOLDER", str(tmp_path / "Schach ü"))
    desktop = Desktop()
    monkeypatch.setattr(launcher.webbrowser, "open", lambda link: desktop.opened.append(link) or True)
    monkeypatch.setattr(launcher, "alert", desktop.alerts.append)
    yield desktop
    desktop.quit()


def test_work_outlasts_quitting_and_a_second_click_finds_the_first(desktop, open_page):
    page = open_page(link := desktop.double_click())
    assert (desktop.double_click(), desktop.starts()) == (link, 1)
    box(page).fill("1. e4 e5")
    for width in (861, 1001, 1271):  # each is the narrowest with more in the top bar
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == width
    page.get_by_role("link", name="Board").first.click()
    stored(page)
    click(page, "Quit")
    expect(page.get_by_role("dialog")).to_contain_text("movetext has stopped")
    assert (desktop.double_click(), desktop.starts()) == (link, 2)
    page.goto(link)
    expect(page).to_have_title("Board · movetext")
    page.get_by_role("link", name="Read").first.click()
    expect(box(page)).to_have_value("1. e4 e5")


def test_work_under_a_stand_in_port_stays_within_reach(desktop, open_page):
    desktop.folder.add_port(stand_in := free_port())
    usual = desktop.folder.ports()[0]
    with socket.create_server(("127.0.0.1", usual)):
        page = open_page(link := desktop.double_click())
        assert urlsplit(link).port == stand_in
        expect(page.locator(".toast")).to_contain_text(f"usual address (port {usual})")
        box(page).fill("1. d4 d5")
        stored(page)
        desktop.quit()
    page.goto(desktop.double_click())
    assert urlsplit(page.url).port == usual
    expect(box(page)).to_have_value("")
    expect(page.locator(".toast")).to_have_count(0)
    click(page, "Earlier work")
    page.get_by_role("link", name=f"127.0.0.1:{stand_in}").click()
    expect(box(page)).to_have_value("1. d4 d5")


def test_another_version_is_replaced(desktop):
    link = desktop.double_click()
    desktop.folder.announce(desktop.folder.running()._replace(version="0.0.1"))
    assert (desktop.double_click(), desktop.starts()) == (link, 2)


def test_a_crash_does_not_block_the_next_start_and_a_lack_of_browsers_is_told(desktop, monkeypatch):
    desktop.folder.announce(launcher.Running(launcher.__version__, "left by a crash"))
    monkeypatch.setattr(launcher.webbrowser, "open", lambda link: False)
    assert launcher.main([]) == 0
    (message,) = desktop.alerts
    assert httpx.get(message.split()[-1], trust_env=False).status_code == 200


def test_a_failed_start_is_shown_with_its_cause(desktop, tmp_path, monkeypatch):
    (tmp_path / "uvicorn.py").write_text("raise ImportError('a library is damaged')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=launcher.os.pathsep)
    assert launcher.main([]) == 1
    (message,) = desktop.alerts
    assert "a library is damaged" in message and str(desktop.folder.log) in message
    assert not desktop.opened


def test_a_server_in_a_terminal_cannot_be_quit_from_a_page(link):
    assert httpx.post(f"{link}api/quit", json={}, trust_env=False).status_code == 400
