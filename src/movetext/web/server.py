"""Puts the app together."""

from __future__ import annotations

import asyncio
import html
import logging
import mimetypes
import re
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from movetext.messages import say
from movetext.translation.catalogue import app_languages, first_spoken, for_the_browser
from movetext.translation.speaker import Speaker
from movetext.web.exchange import json_answer
from movetext.web.guard import Guard
from movetext.web.routes import Desktop, Routes
from movetext.web.transport import over_http, response_of

_STATIC = Path(__file__).with_name("static")
_NO_SCRIPT = say("movetext needs JavaScript.")


def _page(request: Request) -> Response:
    """The scripts word all else."""
    language = first_spoken(re.findall(r"(?:^|,) *([\w-]+)", request.headers.get("accept-language", "")))
    page = (_STATIC / "index.html").read_text("utf-8")
    if language == "en":
        return HTMLResponse(page)
    return HTMLResponse(page.replace(_NO_SCRIPT, html.escape(Speaker(language).words(_NO_SCRIPT))))


def _words(request: Request) -> Response:
    name, spoken = request.path_params["name"], app_languages()
    if name == "languages":
        return response_of(json_answer(spoken))
    return response_of(json_answer(for_the_browser(name))) if name in spoken else Response(status_code=404)


def app_for(host: str, token: str | None, base_url: str | None, desktop: Desktop | None = None) -> ASGIApp:
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(kind, suffix)
    static = StaticFiles(directory=_STATIC)
    app = Starlette(
        routes=[
            *over_http(Routes(base_url, desktop)),
            Route("/words/{name}.json", _words),
            Route("/", _page),
            Mount("/", static),
        ],
    )
    return Guard(app, host, token)


def _is_worth_showing(record: logging.LogRecord) -> bool:
    """Stopping the server cancels the requests under way, which uvicorn would report as faults."""
    cancelled = record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError)
    return not cancelled and "timeout graceful shutdown" not in record.getMessage()


def server_for(
    host: str, token: str | None, base_url: str | None, desktop: Desktop | None = None
) -> uvicorn.Server:
    config = uvicorn.Config(
        app_for(host, token, base_url, desktop),
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_worth_showing)
    return uvicorn.Server(config)
