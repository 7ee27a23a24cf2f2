"""The --tag option."""

from __future__ import annotations

import click


def _read_tags(context: click.Context, parameter: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise click.BadParameter(f'{text!r} is not NAME=VALUE, such as White="Player A"')
    return {name.strip(): value for name, _, value in (text.partition("=") for text in texts)}


tag_option = click.option(
    "--tag", "tags", metavar="NAME=VALUE", multiple=True, callback=_read_tags, help="Set a tag. Repeatable."
)
