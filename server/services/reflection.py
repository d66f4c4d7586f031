"""Server reflection, for tools like grpcurl. It needs the token, as the calls that it describes do."""

from collections.abc import AsyncIterator, Iterable
from typing import Any

from google.protobuf import descriptor_pool
from google.protobuf.message import Message
from grpc_reflection.v1alpha import reflection, reflection_pb2

from nippon.server.calls.admission import Lane
from nippon.server.calls.call import Call, Method

_VERSIONS = ("grpc.reflection.v1.ServerReflection", reflection.SERVICE_NAME)  # their messages are the same


class _PoolWithMethods:
    """Protobuf's own pool finds the file of every symbol but a method."""

    def __getattr__(self, name: str) -> Any:
        return getattr(descriptor_pool.Default(), name)

    def FindFileContainingSymbol(self, symbol: str) -> Any:
        try:
            return descriptor_pool.Default().FindFileContainingSymbol(symbol)
        except KeyError:
            return self.FindMethodByName(symbol).containing_service.file


def reflection_methods(services: Iterable[str], lane: Lane) -> list[Method]:
    servicer: Any = reflection.aio.ReflectionServicer([*services, reflection.SERVICE_NAME], _PoolWithMethods())

    async def describe(first: reflection_pb2.ServerReflectionRequest, call: Call) -> None:
        async for response in servicer.ServerReflectionInfo(_requests(first, call), None):
            await call.send(response)

    request_type = reflection_pb2.ServerReflectionRequest
    return [Method(name, "ServerReflectionInfo", request_type, True, describe, lane) for name in _VERSIONS]


async def _requests(request: Message | None, call: Call) -> AsyncIterator[Message]:
    while request is not None:
        yield request
        request = await call.receive()
