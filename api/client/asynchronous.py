"""The asyncio client."""

from collections.abc import AsyncGenerator, Callable, Coroutine
from typing import Any, Concatenate, Self, cast

import grpc

from nippon.api.client.calls import Arguments, Call, Calls, Response, described_by
from nippon.api.client.connection import BaseClient


def _unary(
    prepare: Callable[Concatenate[Calls, Arguments], Call[Response]],
) -> Callable[Concatenate[BaseClient, Arguments], Coroutine[Any, Any, Response]]:
    @described_by(prepare)
    async def method(self: BaseClient, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Response:
        with self._start(prepare(self._calls, *arguments, **options)) as response:
            return cast("Response", await response)

    return method


def _stream(
    prepare: Callable[Concatenate[Calls, Arguments], Call[Response]],
) -> Callable[Concatenate[BaseClient, Arguments], AsyncGenerator[Response, None]]:
    @described_by(prepare)
    async def method(
        self: BaseClient, /, *arguments: Arguments.args, **options: Arguments.kwargs
    ) -> AsyncGenerator[Response, None]:
        with self._start(prepare(self._calls, *arguments, **options)) as stream:
            try:
                async for message in stream:
                    yield message
            finally:
                stream.cancel()

    return method


class AsyncClient(BaseClient):
    """`Client` for asyncio. Make it within the event loop that uses it. Cancelling a task cancels its search."""

    _grpc = grpc.aio

    suggest = _unary(Calls.suggest)
    analyze = _stream(Calls.analyze)
    evaluate = _unary(Calls.evaluate)
    review = _stream(Calls.review)
    summarise = _unary(Calls.summarise)
    get_info = _unary(Calls.get_info)
    new_game = _unary(Calls.new_game)
    get_position = _unary(Calls.get_position)
    list_choices = _unary(Calls.list_choices)
    preview_turn = _unary(Calls.preview_turn)
    draw_board = _unary(Calls.draw_board)
    apply_turn = _unary(Calls.apply_turn)
    read_record = _unary(Calls.read_record)
    start_record = _unary(Calls.start_record)
    correct_record = _unary(Calls.correct_record)
    get_components = _unary(Calls.get_components)
    check_components = _unary(Calls.check_components)
    get_components_guide = _unary(Calls.get_components_guide)
    list_rules = _unary(Calls.list_rules)

    async def close(self) -> None:
        await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()
