"""The errors that every layer may raise."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from types import ModuleType

from movetext.messages import say

IN_BROWSER = sys.platform == "emscripten"
"""There are no threads and no sockets there, and memory is scarce."""


class MovetextError(ValueError):
    """Base of every error that bad input or a bad call causes."""


class InputError(MovetextError):
    """A whole file, picture or download is unusable."""


class UsageError(MovetextError):
    """The call itself is wrong: an unknown language, an impossible pin."""


class LimitError(InputError):
    """The input is more than this way of running movetext takes."""


class NothingFoundError(MovetextError):
    """The input is readable, but holds no game, scoresheet or diagram."""


class MissingExtraError(MovetextError, ImportError):
    """An optional dependency is not installed."""


def require(extra: str, *modules: str) -> ModuleType:
    """Import the modules and return the last, or say how to install their extra."""
    try:
        return [import_module(module) for module in modules][-1]
    except ImportError as error:
        # Translators: an extra is an optional part of movetext.
        message = say('this needs the "{extra}" extra; {remedy}', extra=extra, remedy=how_to_get(extra))
        raise MissingExtraError(message) from error


def _lost_wheel(url: str) -> str | None:
    from urllib.request import url2pathname

    path = url2pathname(url.removeprefix("file://"))
    return path if url.startswith("file:") and url.endswith(".whl") and not os.path.exists(path) else None


def how_to_get(extra: str) -> str:
    """The command that adds an extra, by the installer and the source that movetext came from."""
    import json
    from importlib.metadata import PackageNotFoundError, distribution

    if IN_BROWSER or getattr(sys, "frozen", False):
        return say("the app comes without it, so install the movetext command")
    try:
        origin = json.loads(distribution("movetext").read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        origin = {}
    if "url" not in origin or origin.get("dir_info", {}).get("editable"):
        command = f'pip install ".[{extra}]"'
        return say("in the movetext folder, run: {command}", command=command)
    source = origin["url"]
    if repository := origin.get("vcs_info"):
        source = f"{repository['vcs']}+{source}@{repository['commit_id']}"
    command = f'pip install "movetext[{extra}] @ {source}"'
    # These two make the environment anew, and would drop the extras that are not named.
    for receipt, installer in (("uv-receipt.toml", "uv tool"), ("pipx_metadata.json", "pipx")):
        if os.path.exists(os.path.join(sys.prefix, receipt)):
            command = f'{installer} install --force "movetext[all] @ {source}"'
            break
    if path := _lost_wheel(source):
        return say("put the wheel back at {path}, and run: {command}", path=path, command=command)
    return say("run: {command}", command=command)
