import shutil

import pytest
from fetch.sites import running_sites
from playwright.sync_api import expect, sync_playwright
from web.harness import serving

_PATIENCE = 45_000  # milliseconds; a scan on a busy machine is slow


@pytest.fixture(scope="session")
def sites():
    with running_sites() as running:
        yield running


@pytest.fixture(scope="session")
def link(sites):
    with serving("--port", 0, "--base-url", sites.url) as printed:
        yield printed


# Playwright keeps an event loop running while it is open, which other packages' tests must not meet.
@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "the browser tests need Chromium on PATH; on Debian: apt install chromium"
    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        # No name resolves, so nothing but the servers on 127.0.0.1 can be reached.
        offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=program, args=[*offline, "--disable-gpu"])


def _context(browser, **options):
    context = browser.new_context(**{"locale": "en-GB", "viewport": {"width": 1280, "height": 800}} | options)
    context.set_default_timeout(_PATIENCE)
    return context


@pytest.fixture(scope="module")
def usual_context(browser):
    """Shared, as a new one fetches and compiles every script again."""
    return _context(browser, permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce")


@pytest.fixture
def open_page(browser, usual_context, link):
    """Opens the app with empty storage. A script error or a breach of its security policy fails the test."""
    opened, faults = [], []

    def open_page(address=link, **options):
        context = _context(browser, **options) if options else usual_context
        page = context.new_page()
        opened.append(context if options else page)
        wipe = {"origin": address.rstrip("/"), "storageTypes": "indexeddb"}
        context.new_cdp_session(page).send("Storage.clearDataForOrigin", wipe)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(address)
        page.get_by_role("button", name="Notation").wait_for()
        return page

    yield open_page
    for one in opened:
        one.close()
    assert not faults


@pytest.fixture
def page(open_page):
    return open_page()
