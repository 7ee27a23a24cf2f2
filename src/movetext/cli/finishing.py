"""Options for the last touches to any command's games. They reach the writer without passing the command."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

from movetext.batch.tagging import Openings
from movetext.writing.pages.style import PAPERS, PER_PAGE, PageStyle

_KEY = "movetext.finishing"


def _keep(context: click.Context, parameter: click.Parameter, value: Any) -> None:
    context.meta.setdefault(_KEY, {})[parameter.name] = value


def _option(*names: str, **details: Any) -> Callable[[Any], Any]:
    return click.option(*names, expose_value=False, callback=_keep, **details)


def _kept() -> dict[str, Any]:
    context = click.get_current_context(silent=True)
    return dict(context.meta.get(_KEY, {})) if context else {}


PAGE_OPTIONS = (
    _option("--worksheet", is_flag=True, help="For pdf and html: set exercises, not a bulletin."),
    _option("--per-page", type=click.Choice(PER_PAGE), help="Positions on a worksheet's page.  [default: 6]"),
    _option("--paper", type=click.Choice(PAPERS, case_sensitive=False), help="[default: a4]"),
    _option("--figurines", is_flag=True, help="Set pieces as figurines, not as letters."),
    _option("--title", metavar="TEXT", help="The pages' title.  [default: a bulletin's event]"),
)
TAG_OPTIONS = (
    _option("--openings", is_flag=True, help="Add the ECO and Opening tags that a game lacks."),
    _option("--replace-openings", is_flag=True, help="The same, but overwrite those that it has."),
    _option("--drop-tag", metavar="NAME", multiple=True, help="Remove a tag; a final * matches the rest."),
)


def page_style() -> PageStyle:
    given = {name: value for name, value in _kept().items() if name in PageStyle._fields and value}
    if "per_page" in given and "worksheet" not in given:
        raise click.UsageError("--per-page goes with --worksheet")
    return PageStyle(**given)


def tagging() -> dict[str, Any]:
    """As arguments of `convert`, `write_games` and `push`."""
    kept = _kept()
    openings: Openings = "replace" if kept.get("replace_openings") else bool(kept.get("openings"))
    return {"openings": openings, "drop_tags": kept.get("drop_tag", ())}
