"""Which web pages may call. A browser lets any page that its user visits send requests to a local server."""

import ipaddress
from collections.abc import Iterable

import grpc

from nippon.api.addresses import host_name
from nippon.common.text import quoted
from nippon.server.calls.errors import Refusal
from nippon.server.http.exchange import Exchange
from nippon.server.settings import ANY, origin_of

_PREFLIGHT = {
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-private-network": "true",
    "access-control-max-age": "7200",
}


class Origins:
    def __init__(self, origins: Iterable[str], hosts: Iterable[str]) -> None:
        self._origins = set(map(origin_of, origins))
        self._hosts = {"localhost", *map(host_name, hosts)}

    def check(self, exchange: Exchange) -> None:
        """Refuse a foreign host or origin, and give an allowed origin its CORS headers."""
        host, origin = exchange.headers.get("host", "").lower(), exchange.headers.get("origin")
        if host and not self._is_ours(host_name(host)):
            reason = f"the host {quoted(host_name(host))} is not allowed; the server needs it as an --allowed-host"
            raise Refusal(grpc.StatusCode.PERMISSION_DENIED, reason)
        exchange.reply_headers["vary"] = "origin"
        if origin is None or origin in (f"http://{host}", f"https://{host}"):
            return
        if not self._origins & {origin, ANY}:
            reason = f"the origin {quoted(origin)} is not allowed; the server needs it as a --cors-origin"
            raise Refusal(grpc.StatusCode.PERMISSION_DENIED, reason)
        exchange.reply_headers["access-control-allow-origin"] = origin
        if exchange.verb == "OPTIONS":
            asked = exchange.headers.get("access-control-request-headers", "")
            exchange.reply_headers |= _PREFLIGHT | {"access-control-allow-headers": asked}

    def check_get(self, exchange: Exchange) -> None:
        """A page sends no origin with the GET of an image or the like, so a browser's must show that it is ours."""
        headers = exchange.headers
        if "origin" in headers:
            return
        if site := headers.get("sec-fetch-site"):  # browsers send it to loopback, and over TLS
            is_ours = site in ("same-origin", "none")
        else:
            is_a_browser = headers.get("user-agent", "").startswith("Mozilla/")
            is_ours = not is_a_browser or headers.get("referer", "").startswith(f"http://{headers.get('host')}/")
        if not is_ours:
            reason = "a GET from another site's page must name its origin, as fetch does"
            raise Refusal(grpc.StatusCode.PERMISSION_DENIED, reason)

    def _is_ours(self, name: str) -> bool:
        """A page can point its own name at this server, and so share its origin. It can't do that with an address."""
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return bool(self._hosts & {name, ANY})
        return True
