"""A request and its answer, whether they travel over HTTP or to a worker in the browser."""

from __future__ import annotations

import json
import traceback
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from movetext.errors import LimitError, MovetextError, NothingFoundError, UsageError
from movetext.messages import say
from movetext.notation.languages import LANGUAGES
from movetext.translation.speaker import FIGURINES, Speaker
from movetext.web.backend.uploads import ForgottenError
from movetext.web.fields import Fields

Json = dict[str, Any]
Report = Callable[[Json], None]

_UNEXPECTED = say("movetext met a fault of its own; the terminal that runs it shows the details")


class AbandonedError(BaseException):
    """The work is not to go on. Nothing on the way up may take that for bad input."""


class Request(NamedTuple):
    path: str
    """What follows api/."""
    speaker: Speaker
    body: bytes = b""
    name: str = ""
    """Of the file that the body is."""

    def fields(self) -> Fields:
        try:
            content = json.loads(self.body)
        except (ValueError, RecursionError):
            raise UsageError("the request is not JSON") from None
        return Fields(content, speaker=self.speaker)


class Answer(NamedTuple):
    body: bytes
    headers: Mapping[str, str]
    status: int = 200


class SlowWork(NamedTuple):
    """Its answer is a JSON object a line: `{"progress": ...}`, and at last `{"result": ...}` or an error."""

    work: Callable[[Fields, Report], Json]
    fields: Fields

    def run(self, send: Callable[[str], None]) -> None:
        """`send` stops the work by raising AbandonedError."""

        def send_json(content: Json) -> None:
            send(json.dumps(self.fields.speaker.throughout(content)) + "\n")

        try:
            outcome = {"result": self.work(self.fields, lambda news: send_json({"progress": news}))}
        except Exception as error:
            outcome = _error_record(error)
        send_json(outcome)


def speaker_for(headers: Mapping[str, str]) -> Speaker:
    letters = headers.get("movetext-letters", "")
    is_known = letters == FIGURINES or letters in LANGUAGES
    return Speaker(headers.get("movetext-language", "en"), letters if is_known else "en")


def json_answer(content: object, status: int = 200) -> Answer:
    body = json.dumps(content, separators=(",", ":")).encode()
    return Answer(body, {"Content-Type": "application/json"}, status)


def _error_record(error: Exception) -> Json:
    if isinstance(error, MemoryError):
        error = LimitError(say("there is not enough memory for this"))
    if isinstance(error, ForgottenError):
        return {"error": str(error), "forgotten": error.ids, "limit": True}
    if isinstance(error, LimitError):
        return {"error": str(error), "limit": True}
    if isinstance(error, NothingFoundError):
        return {"error": str(error), "blank": True}
    if isinstance(error, MovetextError):
        return {"error": str(error)}
    traceback.print_exception(error)
    return {"error": _UNEXPECTED, "fault": True}


def error_answer(error: Exception, speaker: Speaker) -> Answer:
    statuses = ((ForgottenError, 410), (LimitError, 413), (MovetextError, 400), (Exception, 500))
    return json_answer(
        speaker.throughout(_error_record(error)),
        next(code for kind, code in statuses if isinstance(error, kind)),
    )
