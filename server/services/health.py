"""Standard gRPC health. Unlike the library's servicer, it ends its watches, which would hold up a shutdown."""

from __future__ import annotations  # older versions of the library have no List

import asyncio
from collections.abc import Iterable
from typing import Any

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

_Response = health_pb2.HealthCheckResponse
SERVICE_NAME = health_pb2.DESCRIPTOR.services_by_name["Health"].full_name


class Health(health_pb2_grpc.HealthServicer):  # type: ignore[misc]
    def __init__(self, services: Iterable[str]) -> None:
        self._services = {"", *services}
        self.leaving = asyncio.Event()  # turns it NOT_SERVING
        self.gone = asyncio.Event()  # ends the watches

    def is_serving(self) -> bool:
        return not self.leaving.is_set()

    async def Check(self, request: health_pb2.HealthCheckRequest, context: Any) -> health_pb2.HealthCheckResponse:
        if request.service not in self._services:
            await context.abort(grpc.StatusCode.NOT_FOUND, "no such service")
        return self._status()

    async def List(self, request: health_pb2.HealthListRequest, context: Any) -> health_pb2.HealthListResponse:
        return health_pb2.HealthListResponse(statuses=dict.fromkeys(self._services, self._status()))

    def _status(self) -> health_pb2.HealthCheckResponse:
        return _Response(status=_Response.SERVING if self.is_serving() else _Response.NOT_SERVING)

    async def Watch(self, request: health_pb2.HealthCheckRequest, context: Any) -> None:
        if request.service not in self._services:
            await context.write(_Response(status=_Response.SERVICE_UNKNOWN))
        else:
            if self.is_serving():
                await context.write(_Response(status=_Response.SERVING))
                await self.leaving.wait()
            await context.write(_Response(status=_Response.NOT_SERVING))
        await self.gone.wait()
