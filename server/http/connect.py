"""Calls that come by the Connect protocol (https://connectrpc.com/docs/protocol), as JSON or as protobuf.

The `connectrpc` package can't do this job: it reads a whole body before its call can be admitted, and it leaves out
the readable form of an error's faulty fields.
"""

import asyncio
import base64
import binascii
import json
import re
import struct
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import grpc
from google.protobuf.message import Message

from nippon.api.json_reading import read_json
from nippon.api.json_writing import to_json
from nippon.api.messages.games import add_warnings
from nippon.common.text import listed, quoted
from nippon.engine import NipponError
from nippon.server.calls.call import MAX_REQUEST_BYTES, Call, Method
from nippon.server.calls.errors import Refusal
from nippon.server.calls.handling import Gate
from nippon.server.calls.weight import weight
from nippon.server.http.exchange import Exchange
from nippon.server.http.origins import Origins

T = TypeVar("T")

_LIGHT_JSON_BYTES, _LIGHT_MESSAGE_BYTES = 16 << 10, 8 << 10  # these cost less than handing them to a thread
_UNARY_TYPES = ("application/json", "application/proto")
_STREAM_TYPES = ("application/connect+json", "application/connect+proto")
_ENVELOPE = struct.Struct(">BI")  # of each message of a stream: flags, and the length of what follows
_COMPRESSED, _END_OF_STREAM = 1, 2
_GZIP_WINDOW = 31


async def answer_call(gate: Gate, origins: Origins, method: Method, exchange: Exchange) -> None:
    call, response, failure = _ConnectCall(method, exchange), None, None
    try:
        with gate.recording(call):
            origins.check(exchange)
            call.check_headers()
            if call.query is not None:
                origins.check_get(exchange)
            response = await call.within_deadline(gate)
    except Refusal as refusal:
        failure = refusal
    if call.is_stream:
        ending = {"error": _error(failure)} if failure else {}
        await exchange.stream(call.content_type, _enveloped(_END_OF_STREAM, json.dumps(ending).encode()), more=False)
    elif failure:
        await refuse(exchange, failure)
    else:
        await exchange.respond(200, call.content_type, response or b"")


async def refuse(exchange: Exchange, refusal: Refusal) -> None:
    if refusal.code == grpc.StatusCode.UNAUTHENTICATED:
        exchange.reply_headers["www-authenticate"] = "Bearer"
    await exchange.respond_json(refusal.status, _error(refusal))


class _ConnectCall(Call):
    def __init__(self, method: Method, exchange: Exchange) -> None:
        self._exchange = exchange
        timeout = re.fullmatch("[0-9]{1,10}", self.header("connect-timeout-ms"))
        seconds_left = int(timeout[0]) / 1000 if timeout else None
        # Calls at once need a connection each, so a caller is an address.
        super().__init__(method, peer=exchange.peer, caller=exchange.client_host, seconds_left=seconds_left)
        self.is_stream = False  # once the headers have asked for one properly
        self.query: dict[str, str] | None = None  # of a GET, which has there what a POST has in its headers and body
        if exchange.verb == "GET" and not method.streams:
            self.query = query = dict(parse_qsl(exchange.raw_query, encoding="latin-1"))
            self.content_type = f"application/{query.get('encoding', '')}"
            self._compression = "compression", query.get("compression", "identity")
        else:
            self.content_type = self.header("content-type").partition(";")[0].strip().lower()
            name = "connect-content-encoding" if method.streams else "content-encoding"
            self._compression = name, self.header(name).lower() or "identity"
        self._is_json = self.encodes_slowly = self.content_type.endswith("json")
        self._warnings: list[str] = []

    def header(self, name: str) -> str:
        return self._exchange.headers.get(name, "")

    def check_headers(self) -> None:
        """Any web page may send a form to any server, so that is no call."""
        replies, name = self._exchange.reply_headers, self.method.name
        if self._exchange.verb != "POST" and self.query is None:
            replies["allow"] = "POST" if self.method.streams else "GET, POST"
            raise Refusal(grpc.StatusCode.UNIMPLEMENTED, f"{name} takes {replies['allow']}", status=405)
        if self.content_type not in (types := _STREAM_TYPES if self.method.streams else _UNARY_TYPES):
            replies["accept-post"] = ", ".join(types)
            reason = f"content-type: {name} takes {listed(types)}, not {quoted(self.content_type)}"
            if self.query is not None:
                reason = f"encoding: a GET of {name} needs ?encoding=json or proto, and its request as &message="
            raise Refusal(grpc.StatusCode.INVALID_ARGUMENT, reason, status=415)
        if self.query and (version := self.query.get("connect", "v1")) != "v1":
            raise NipponError(f"connect: must be v1, not {quoted(version)}")
        self.is_stream = self.method.streams
        if (version := self.header("connect-protocol-version")) not in ("", "1"):
            raise NipponError(f"connect-protocol-version: must be 1, not {quoted(version)}")
        if (timeout := self.header("connect-timeout-ms")) and self.deadline is None:
            raise NipponError(f"connect-timeout-ms: must be a whole number of up to 10 digits, not {quoted(timeout)}")
        if self._compression[1] not in ("identity", "gzip"):
            reason = f"{self._compression[0]}: must be gzip or identity, not {quoted(self._compression[1])}"
            raise Refusal(grpc.StatusCode.UNIMPLEMENTED, reason)

    async def within_deadline(self, gate: Gate) -> bytes | None:
        try:
            async with asyncio.timeout(self.deadline and self.deadline - self.started):
                return await gate.answer(self)
        except TimeoutError:
            raise Refusal.too_late() from None

    async def decode(self, data: bytes) -> Message:
        data, compressed = _opened(data) if self.is_stream else (data, self._compression[1] == "gzip")
        if compressed:
            data = await self.off_loop(partial(_inflated, data))
            self._expect(len(data))
        if not self._is_json:
            return await super().decode(data)
        request = await self._convert(partial(self._read_json, data), len(data) <= _LIGHT_JSON_BYTES)
        self.hold(weight(request.DESCRIPTOR, request.SerializeToString()))
        return request

    async def read(self) -> bytes:
        if self.query is not None:
            return _message_in(self.query)
        check_size(int(self.header("content-length") or 0))  # only what has come is charged, so stalling holds no room
        body = bytearray()
        async for chunk in self._exchange.chunks():
            body += chunk
            self._expect(len(body))
        return bytes(body)

    async def encode(self, message: Message) -> bytes:
        if not self._is_json:
            return await super().encode(message)
        return await self._convert(partial(self._write_json, message), message.ByteSize() <= _LIGHT_MESSAGE_BYTES)

    async def _convert(self, work: Callable[[], T], is_light: bool) -> T:
        return work() if is_light else await self.off_loop(work)

    async def write(self, data: bytes) -> None:
        await self._exchange.stream(self.content_type, _enveloped(0, data), more=True)

    def _expect(self, size: int) -> None:
        check_size(size)
        self.hold(size)

    def _read_json(self, data: bytes) -> Message:
        request = self.method.request_type()
        text = data.decode(json.detect_encoding(data), errors="replace")
        self._warnings = [str(warning) for warning in read_json(request, text or "{}")]
        return request

    def _write_json(self, message: Any) -> bytes:
        if self._warnings and hasattr(message, "warnings"):
            add_warnings(message, self._warnings)
        return f"{to_json(message, indent=None)}\n".encode()


def check_size(size: int) -> None:
    if size > MAX_REQUEST_BYTES:
        reason = f"the request is larger than the limit of {MAX_REQUEST_BYTES >> 20} MiB"
        raise Refusal(grpc.StatusCode.RESOURCE_EXHAUSTED, reason)


def _enveloped(flags: int, data: bytes) -> bytes:
    return _ENVELOPE.pack(flags, len(data)) + data


def _message_in(query: dict[str, str]) -> bytes:
    message = query.get("message", "").encode("latin-1", "replace")
    try:
        return base64.b64decode(message + b"==", b"-_") if query.get("base64") == "1" else message
    except binascii.Error:
        raise NipponError("message: is not valid base64") from None


def _opened(body: bytes) -> tuple[bytes, bool]:
    """The one message in a stream's request, and whether it is compressed."""
    if len(body) >= _ENVELOPE.size:
        flags, length = _ENVELOPE.unpack_from(body)
        if flags in (0, _COMPRESSED) and length == len(body) - _ENVELOPE.size:
            return body[_ENVELOPE.size :], flags == _COMPRESSED
    raise NipponError("a stream's request is one message, after a zero byte and its length in 4 big-endian bytes")


def _inflated(data: bytes) -> bytes:
    """No further than just past the limit."""
    inflater = zlib.decompressobj(_GZIP_WINDOW)
    try:
        plain = inflater.decompress(data, MAX_REQUEST_BYTES + 1)
    except zlib.error:
        raise NipponError("the request is not valid gzip") from None
    if data and not inflater.eof and len(plain) <= MAX_REQUEST_BYTES:
        raise NipponError("the request's gzip is cut short")
    return plain


def _error(refusal: Refusal) -> dict[str, Any]:
    error: dict[str, Any] = {"code": refusal.code.name.lower().replace("cancelled", "canceled")}
    error["message"] = refusal.message
    if refusal.faults:
        detail = refusal.bad_request()
        value = base64.b64encode(detail.SerializeToString()).decode().rstrip("=")
        error["details"] = [{"type": detail.DESCRIPTOR.full_name, "debug": json.loads(to_json(detail)), "value": value}]
    return error
