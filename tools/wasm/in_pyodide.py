"""Run by trial.mjs. It writes what `movetext serve` would answer before any work is given to it."""

from pathlib import Path

from movetext.translation.catalogue import PSEUDO, app_languages, for_the_browser
from movetext.translation.speaker import Speaker
from movetext.web.exchange import json_answer
from movetext.web.routes import Routes


def write(name: str, content: object) -> None:
    (path := Path("/output", f"{name}.json")).parent.mkdir(exist_ok=True)
    path.write_bytes(json_answer(content).body)


write("words/languages", app_languages())
for code in app_languages():
    write(f"words/{code}", for_the_browser(code))
for code in ("en", PSEUDO, *app_languages()):
    write(f"catalogue/{code}", Speaker(code).throughout(Routes(None).catalogue()))
