"""HTTP from a worker in a browser, which has no sockets."""

from __future__ import annotations

from importlib import import_module

import httpx

from movetext.messages import say

# Any other, such as our User-Agent, the browser either drops or has the site approve first.
_HEADERS = ("Accept", "Authorization", "Content-Type")
_SECONDS_FOR_AN_ANSWER = 120


class BrowserTransport(httpx.BaseTransport):
    """Python cannot wait for a stream there, so each answer comes whole."""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        js, ffi = import_module("js"), import_module("pyodide.ffi")
        asking = js.XMLHttpRequest.new()
        asking.open(request.method, str(request.url), False)
        asking.responseType, asking.timeout = "arraybuffer", 1000 * _SECONDS_FOR_AN_ANSWER
        for name in _HEADERS:
            if name in request.headers:
                asking.setRequestHeader(name, request.headers[name])
        was_online = js.navigator.onLine
        try:
            asking.send(ffi.to_js(request.read()))
        except ffi.JsException as error:
            if not was_online:
                raise httpx.ConnectError(say("this device is offline")) from error
            # The browser does not tell whether the request arrived.
            raise httpx.ReadError(
                say("the connection failed, or the site does not let a web page ask for this")
            ) from error
        headers = {"Retry-After": asking.getResponseHeader("Retry-After") or ""}
        return httpx.Response(asking.status, headers=headers, content=asking.response.to_bytes())
