"""Run by trial.mjs: does ahead of time what each start in a browser would.

It writes `pages`, which `movetext serve` would answer with, and `python`, which goes into the package.
"""

import marshal
from importlib import import_module
from pathlib import Path

from movetext.web.browser import patterns


def write(name: str, content: bytes) -> None:
    (path := Path("/output", name)).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def prepare_patterns() -> None:
    noted = patterns.record()
    import_module("movetext.web.routes")
    import_module("movetext").parse("1. e4 e5 2. Sf3")
    write(f"python/movetext/web/browser/{patterns.FILE.name}", marshal.dumps(noted, 2))


def prepare_words() -> None:
    from movetext.translation.catalogue import PSEUDO, app_languages, compiled, for_the_browser
    from movetext.translation.speaker import Speaker
    from movetext.web.exchange import json_answer
    from movetext.web.routes import Routes

    write("pages/words/languages.json", json_answer(app_languages()).body)
    for code in app_languages():
        write(f"pages/words/{code}.json", json_answer(for_the_browser(code)).body)
        write(f"python/movetext/translation/catalogues/{code}.mo", compiled(code))
    for code in ("en", PSEUDO, *app_languages()):
        catalogue = Speaker(code).throughout(Routes(None).catalogue())
        write(f"pages/catalogue/{code}.json", json_answer(catalogue).body)


prepare_patterns()
prepare_words()
for library in ("cv2", "PIL.Image", "PIL._webp", "pypdfium2", "reportlab.platypus", "openpyxl", "httpx"):
    import_module(library)
