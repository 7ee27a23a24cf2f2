"""The site's results beside those of `movetext serve`."""

import base64
from pathlib import Path

import pypdfium2
import pytest

import movetext
from web.samples import BACK_RANK, GERMAN, samples
from web.user import box, click, download

ASKING = Path(__file__).with_name("asking.js").read_text("utf-8").replace("export ", "")
OUTCOME = f"""([name, content]) => {{
    {ASKING}
    const load = (module) => import(new URL(module, document.querySelector("script").src));
    return outcomeOf(load, name, new Blob([Uint8Array.fromBase64(content)]));
}}"""


def outcome_in(page, name):
    outcome = page.evaluate(OUTCOME, [name, base64.b64encode(samples()[name][0]).decode()])
    return comparable(name, outcome)


def comparable(name, outcome):
    """Doubts about handwriting and scans are left out: a model's last bits depend on the processor."""
    if name not in ("ours.jpg", "photo.jpg", "scan.pdf"):
        return outcome
    games = movetext.parse(outcome)
    return [({**game.tags, "MovetextStatus": ""}, " ".join(game.san())) for game in games]


@pytest.fixture(scope="module")
def both(browser, link, server_link):
    context = browser.new_context(locale="en-GB", service_workers="block")
    pages = [context.new_page(), browser.new_page(locale="en-GB")]
    for page, address in zip(pages, (link, server_link), strict=True):
        page.goto(address)
    yield pages
    for page in pages:
        page.context.close()


@pytest.mark.parametrize("name", samples())
def test_a_file_is_read_as_the_server_reads_it(both, name):
    site, native = (outcome_in(page, name) for page in both)
    assert site == native
    assert samples()[name][1] in str(site)


def test_every_format_is_written_as_the_server_writes_it(both):
    for page in both:
        box(page).fill(f'{GERMAN}\n[FEN "{BACK_RANK} w - - 0 1"]\n\n1. Rd8+ Re8 2. Rxe8# 1-0')
        click(page, "Export…")
        page.locator(".preview").get_by_text("Bb5").wait_for()
    site, native = (
        page.get_by_label("Format").evaluate("(list) => [...list].map((one) => one.value)") for page in both
    )
    assert set(native) - set(site) == {"parquet"}
    for format in site:
        files = []
        for page in both:
            page.get_by_label("Format").select_option(format)
            files.append(download(page, "Download"))
        if files[0].startswith(b"%PDF"):
            files = [
                [one.render().to_pil().tobytes() for one in pypdfium2.PdfDocument(file)] for file in files
            ]
        assert files[0] == files[1], format
