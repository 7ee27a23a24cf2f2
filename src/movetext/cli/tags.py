"""The --tag option."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click


def _read_tags(context: click.Context, parameter: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise click.BadParameter(f'{text!r} is not NAME=VALUE, such as White="Player A"')
    return {name.strip(): value for name, _, value in (text.partition("=") for text in texts)}


def named_tag_option(parameter: str) -> Callable[[Any], Any]:
    return click.option(
        "--tag",
        parameter,
        metavar="NAME=VALUE",
        multiple=True,
        callback=_read_tags,
        help="Set a tag. Repeatable.",
    )


tag_option = named_tag_option("tags")
