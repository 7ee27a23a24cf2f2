"""The errors that every layer may raise."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType


class MovetextError(ValueError):
    """Base of every error that bad input or a bad call causes."""


class InputError(MovetextError):
    """A whole file, picture or download is unusable."""


class UsageError(MovetextError):
    """The call itself is wrong: an unknown language, an impossible pin."""


class NothingFoundError(MovetextError):
    """The input is readable, but holds no game, scoresheet or diagram."""


class MissingExtraError(MovetextError, ImportError):
    """An optional dependency is not installed."""


def require(extra: str, *modules: str) -> ModuleType:
    """Import the modules and return the last, or say how to install their extra."""
    try:
        return [import_module(module) for module in modules][-1]
    except ImportError as error:
        raise MissingExtraError(
            f'this needs the "{extra}" extra; in the movetext folder, run: pip install ".[{extra}]"'
        ) from error
