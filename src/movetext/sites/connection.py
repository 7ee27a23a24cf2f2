"""Polite HTTP: one request at a time, an honest User-Agent, and patience with rate limits."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress

import httpx

from movetext.errors import IN_BROWSER, InputError, UsageError
from movetext.messages import advice, say, say_count
from movetext.sites.browser import BrowserTransport

_SILENCE = 60
"""Seconds without a byte after which a download counts as broken. Its whole length has no limit."""
_PAUSES = (60, 120, 240)
_LONGEST_PAUSE = 900
_LARGEST_BODY = 64 << 20
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


class RefusedError(InputError):
    """The site answered with an error status."""

    def __init__(self, message: str, status: int, reason: str = "", stated: str = "") -> None:
        super().__init__(message)
        self.status, self.reason = status, reason
        self.stated = stated
        """The status with its phrase, such as "404 Not Found"."""


class UnreachableError(InputError):
    """No connection was made, so the site has got nothing."""


class BrokenOffError(InputError):
    """An answer began, but did not arrive whole."""


def _checked_base(base_url: str) -> httpx.URL:
    try:
        url = httpx.URL(base_url)
        if url.scheme in ("http", "https") and url.host and 0 < (url.port or 80) < 65536:
            return url
    except httpx.InvalidURL:
        pass
    raise UsageError(f"the base URL looks like http://127.0.0.1:8000, not {base_url!r}")


def body_of(blocks: Iterator[bytes]) -> str:
    body = bytearray()
    for block in blocks:
        body += block
        if len(body) > _LARGEST_BODY:
            raise InputError(say("the answer is longer than {megabytes} MB", megabytes=_LARGEST_BODY >> 20))
    return body.decode(errors="replace")


def _stated_reason(response: httpx.Response) -> str:
    with suppress(ValueError, LookupError, TypeError, RecursionError, InputError, httpx.HTTPError):
        return str(json.loads(body_of(response.iter_bytes()))["error"])[:300]
    return ""


class Connection:
    def __init__(self, site: str, base_url: str, agent: str, note: Callable[[str], None]) -> None:
        if not re.fullmatch("[ -~]+", agent):
            raise UsageError("the contact goes into an HTTP header, so it takes plain ASCII only")
        self.site, self.note = site, note
        self._base, self._agent = _checked_base(base_url), agent

    def __enter__(self) -> Connection:
        self._client = httpx.Client(
            base_url=self._base,
            headers={"User-Agent": self._agent},
            timeout=httpx.Timeout(_SILENCE, connect=15),
            follow_redirects=True,
            transport=BrowserTransport() if IN_BROWSER else None,
            trust_env=self._base.host not in _LOOPBACK,  # no proxy can reach this computer's loopback
        )
        return self

    def __exit__(self, *exception: object) -> None:
        self._client.close()

    def _send(self, request: httpx.Request) -> httpx.Response:
        try:
            return self._client.send(request, stream=True)
        except httpx.HTTPError as error:
            cause = (error.args[0] if error.args else "") or say("no answer")
            if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
                message = say(
                    "{site} cannot be reached at {host}: {cause}",
                    site=self.site,
                    host=self._base.host,
                    cause=cause,
                )
                raise UnreachableError(message) from error
            raise InputError(
                say(
                    "{site} gave no answer at {host}: {cause}",
                    site=self.site,
                    host=self._base.host,
                    cause=cause,
                )
            ) from error

    def _send_patiently(self, request: httpx.Request) -> httpx.Response:
        for pause in _PAUSES:
            response = self._send(request)
            asked = response.headers.get("Retry-After", "")
            seconds = int(asked) if re.fullmatch("[0-9]{1,9}", asked) else pause
            if response.status_code != 429 or seconds > _LONGEST_PAUSE:
                return response
            response.close()
            self.note(
                say_count(
                    seconds,
                    "{site} asks for a pause; trying again in {count} second",
                    "{site} asks for a pause; trying again in {count} seconds",
                    site=self.site,
                )
            )
            time.sleep(seconds)
        return self._send(request)

    def url(self, path: str) -> str:
        return str(self._base.copy_with(userinfo=b"")).rstrip("/") + path

    def get(
        self, path: str, headers: Mapping[str, str], parameters: Mapping[str, str | int] | None = None
    ) -> AbstractContextManager[Iterator[bytes]]:
        """The body of a good answer, as it arrives."""
        return self._answer(self._client.build_request("GET", path, params=parameters, headers=headers))

    def post(
        self, path: str, headers: Mapping[str, str], body: str | Mapping[str, str]
    ) -> AbstractContextManager[Iterator[bytes]]:
        """Send plain text or a form. It is repeated only after a 429, which says that nothing was taken."""
        if not isinstance(body, str):
            return self._answer(self._client.build_request("POST", path, data=body, headers=headers))
        headers = {**headers, "Content-Type": "text/plain; charset=utf-8"}
        return self._answer(self._client.build_request("POST", path, content=body, headers=headers))

    @contextmanager
    def _answer(self, request: httpx.Request) -> Iterator[Iterator[bytes]]:
        response = self._send_patiently(request)
        status = response.status_code
        try:
            if status == 429:
                raise RefusedError(
                    say("{site} still limits requests (429); try again later", site=self.site), status
                )
            if not response.is_success:
                stated = str(status) + advice(f" {response.reason_phrase}".rstrip())
                message = say("{site} answered {status}", site=self.site, status=stated)
                raise RefusedError(message, status, _stated_reason(response), stated)
            yield response.iter_bytes()
        except httpx.HTTPError as error:
            if request.method == "GET":
                raise BrokenOffError(say("the download from {site} broke off", site=self.site)) from error
            raise BrokenOffError(say("the answer from {site} broke off", site=self.site)) from error
        finally:
            response.close()
