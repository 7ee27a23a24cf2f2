import pytest
from fetch.sites import running_sites
from needs import chromium
from playwright.sync_api import expect, sync_playwright

from web.harness import build_site, hosting, serving

_PATIENCE = 45_000  # milliseconds; a scan on a busy machine is slow


@pytest.fixture(scope="session")
def sites():
    with running_sites() as running:
        yield running


@pytest.fixture(scope="session")
def server_link(sites):
    with serving("--port", 0, "--base-url", sites.url, cached=True) as printed:
        yield printed


@pytest.fixture(scope="session")
def site_folder(sites, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build_site(folder, "--base-url", sites.url)
    return folder


@pytest.fixture(scope="session")
def link(request):
    """Where the browser finds the app: under `movetext serve`, or with --site as a static site."""
    if not request.config.getoption("site"):
        yield request.getfixturevalue("server_link")
        return
    with hosting(request.getfixturevalue("site_folder"), cached=True) as host:
        yield host.link


# Playwright keeps an event loop running while it is open, which other packages' tests must not meet.
@pytest.fixture(scope="package")
def browser():
    if not (program := chromium()):
        pytest.skip("needs Chromium")
    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        # No name resolves, so nothing but the servers on 127.0.0.1 can be reached.
        offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=program, args=[*offline, "--disable-gpu"])


def _context(browser, **options):
    usual = {"locale": "en-GB", "viewport": {"width": 1280, "height": 800}, "service_workers": "block"}
    context = browser.new_context(**usual | options)
    context.set_default_timeout(_PATIENCE)
    return context


def _watched(page, faults):
    page.on("pageerror", lambda error: faults.append(error.stack or error.message))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    return page


@pytest.fixture(scope="package")
def faults():
    return []


@pytest.fixture(scope="package")
def usual_page(browser, faults):
    """Shared, as a new one starts a process, and fetches and compiles every script again."""
    context = _context(browser, permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce")
    return _watched(context.new_page(), faults)


@pytest.fixture
def open_page(browser, usual_page, faults, link):
    """Opens the app with empty storage. A script error or a breach of its security policy fails the test."""
    own_contexts = []

    def open_page(address=link, speaking=None, **options):
        page = usual_page
        if options or speaking or address != link:
            own_contexts.append(_context(browser, **options))
            if speaking:
                own_contexts[-1].add_init_script(f"localStorage.language ??= '{speaking}'")
            page = _watched(own_contexts[-1].new_page(), faults)
        page.goto(address)
        page.locator(".notation").wait_for()
        return page

    faults.clear()
    yield open_page
    for context in own_contexts:
        context.close()
    if not own_contexts:
        usual_page.unroute_all()
        # Of the same origin, but with no script that could still write.
        usual_page.goto(usual_page.evaluate("document.querySelector('link[rel=icon]').href"))
        usual_page.evaluate("new Promise((done) => (indexedDB.deleteDatabase('movetext').onsuccess = done))")
    assert not faults


@pytest.fixture
def page(open_page):
    return open_page()
