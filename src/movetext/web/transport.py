"""Carries requests over HTTP, with all work on threads so that the event loop stays free."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from movetext.errors import LimitError, MovetextError, UsageError
from movetext.messages import say
from movetext.web.backend.uploads import LARGEST_UPLOAD
from movetext.web.exchange import AbandonedError, Answer, Request, SlowWork, error_answer, speaker_for
from movetext.web.routes import Routes

_LARGEST_REQUEST = 4 << 20
_WORKER = "movetext-request"
_SECONDS_TO_STOP = 5


def response_of(answer: Answer) -> Response:
    return Response(answer.body, answer.status, answer.headers)


async def _body_of(request: HttpRequest, limit: int, name: str) -> bytes:
    too_large = say(
        "{name} is over the app's limit of {megabytes} MB; the movetext command has none",
        name=name,
        megabytes=limit >> 20,
    )
    declared, body = request.headers.get("content-length", ""), bytearray()
    if declared.isdecimal() and int(declared) > limit:
        raise LimitError(too_large)
    try:
        async for block in request.stream():
            body += block
            if len(body) > limit:
                raise LimitError(too_large)
    except ClientDisconnect:
        raise UsageError(say("{name} did not arrive whole", name=name)) from None
    return bytes(body)


def let_work_stop() -> None:
    """A thread that is still in a recogniser when Python ends can abort the process."""
    for thread in threading.enumerate():
        if thread.name == _WORKER:
            thread.join(_SECONDS_TO_STOP)


async def _lines(work: SlowWork) -> AsyncIterator[str]:
    """Once the browser hangs up, the work stops at its next report."""
    loop, abandoned = asyncio.get_running_loop(), threading.Event()
    queue: asyncio.Queue[str] = asyncio.Queue()

    def send(line: str) -> None:
        if abandoned.is_set():
            raise AbandonedError
        loop.call_soon_threadsafe(queue.put_nowait, line)

    def run() -> None:
        with suppress(AbandonedError):
            work.run(send)
            send("")

    # A daemon, so that Ctrl-C need not wait for a rate limit's pause.
    threading.Thread(target=run, name=_WORKER, daemon=True).start()
    try:
        while line := await queue.get():
            yield line
    finally:
        abandoned.set()


def over_http(routes: Routes) -> list[Route]:
    async def endpoint(request: HttpRequest) -> Response:
        path, name = request.url.path.removeprefix("/api/"), request.query_params.get("name", "")[:200]
        speaker = speaker_for(request.headers)
        limit, called = (
            (LARGEST_UPLOAD, name or say("the file"))
            if path == "files"
            else (_LARGEST_REQUEST, say("the request"))
        )
        try:
            body = await _body_of(request, limit, called)
        except MovetextError as error:
            return response_of(error_answer(error, speaker))
        found = await run_in_threadpool(routes.respond, Request(path, speaker, body, name))
        if isinstance(found, Answer):
            return response_of(found)
        return StreamingResponse(_lines(found), media_type="application/x-ndjson")

    return [
        Route("/api/catalogue", endpoint),
        Route("/api/pages/{picture:path}", endpoint),
        Route("/api/{path:path}", endpoint, methods=["POST"]),
    ]
