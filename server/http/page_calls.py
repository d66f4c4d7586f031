"""Calls that the program which serves the pages adds for them. They pass the same checks as the service's own."""

import asyncio
from collections.abc import Callable

import grpc

from nippon.common.errors import faults_of
from nippon.engine import NipponError
from nippon.server.calls.call import patience
from nippon.server.calls.errors import Refusal
from nippon.server.calls.handling import Gate
from nippon.server.http.connect import check_size
from nippon.server.http.exchange import Exchange
from nippon.server.telemetry.logs import log

_JSON = "application/json"


async def answer_page_call(gate: Gate, work: Callable[[bytes], bytes], exchange: Exchange) -> None:
    """Any web page may send a GET or a form to any server, so neither is a call."""
    if exchange.verb != "POST" or exchange.headers.get("content-type", "").partition(";")[0].strip() != _JSON:
        raise Refusal(grpc.StatusCode.INVALID_ARGUMENT, f"{exchange.path} takes a POST of {_JSON}", status=415)
    gate.authenticate(exchange.headers.get("authorization", ""))
    try:
        answer = await asyncio.to_thread(work, await _body(exchange))
    except NipponError as error:
        raise Refusal(grpc.StatusCode.INVALID_ARGUMENT, str(error), faults_of(error)) from None
    except OSError as error:
        log.error("%s failed", exchange.path, exc_info=error)
        raise Refusal(grpc.StatusCode.INTERNAL, f"the server failed: {error.strerror}") from None
    await exchange.respond(200, _JSON, answer)


async def _body(exchange: Exchange) -> bytes:
    check_size(int(exchange.headers.get("content-length") or 0))
    body = bytearray()
    async with patience("did not send its request"):
        async for chunk in exchange.chunks():
            body += chunk
            check_size(len(body))
    return bytes(body)
