"""The blocking client."""

from collections.abc import Callable, Generator
from typing import Concatenate, Self, cast

import grpc

from nippon.api.client.calls import Arguments, Call, Calls, Response, described_by
from nippon.api.client.connection import BaseClient


def _unary(
    prepare: Callable[Concatenate[Calls, Arguments], Call[Response]],
) -> Callable[Concatenate[BaseClient, Arguments], Response]:
    @described_by(prepare)
    def method(self: BaseClient, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Response:
        with self._start(prepare(self._calls, *arguments, **options)) as response:
            return cast("Response", response)

    return method


def _stream(
    prepare: Callable[Concatenate[Calls, Arguments], Call[Response]],
) -> Callable[Concatenate[BaseClient, Arguments], Generator[Response, None, None]]:
    @described_by(prepare)
    def method(
        self: BaseClient, /, *arguments: Arguments.args, **options: Arguments.kwargs
    ) -> Generator[Response, None, None]:
        with self._start(prepare(self._calls, *arguments, **options)) as stream:
            try:
                yield from stream
            finally:
                stream.cancel()

    return method


class Client(BaseClient):
    """Calls a server, or the replicas behind one name. It may be shared by threads. A failure is a `ServiceError`.

    `timeout` is each call's deadline in seconds, unless the call has its own. `components` is the client's own set, or
    the name of one that the server has loaded; a game that is an engine object brings its set along by itself.
    """

    _grpc = grpc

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

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
