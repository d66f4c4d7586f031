"""Server reflection, for tools like grpcurl. It needs the token, as the calls that it describes do."""

from collections.abc import AsyncIterator, Iterable
from typing import Any

import grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2

from nippon.server.calls.handling import Call, Gate, decode_request

_METHOD = "ServerReflectionInfo"
_VERSIONS = ("grpc.reflection.v1.ServerReflection", reflection.SERVICE_NAME)  # their messages are the same


def reflection_services(services: Iterable[str], gate: Gate) -> list[Any]:
    servicer: Any = reflection.aio.ReflectionServicer([*services, reflection.SERVICE_NAME])

    async def handle(stream: AsyncIterator[bytes], context: Any) -> None:
        async def body(call: Call) -> None:
            requests = (decode_request(reflection_pb2.ServerReflectionRequest, data) async for data in stream)
            async for response in servicer.ServerReflectionInfo(requests, context):
                await call.send(response)

        await gate.guard(_METHOD, context, body)

    handlers: dict[str, Any] = {_METHOD: grpc.stream_stream_rpc_method_handler(handle)}
    return [grpc.method_handlers_generic_handler(name, handlers) for name in _VERSIONS]
