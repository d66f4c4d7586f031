"""The blocking client."""

from collections.abc import Generator
from typing import Self, Unpack

import grpc

from nippon.api.client.connection import DEFAULT_TARGET, DEFAULT_TIMEOUT, Connection, Tls
from nippon.api.client.requests import AnyTurn, Draw, Game, Requests, SearchOptions
from nippon.engine import Components, Record
from nippon.v1 import advisor_pb2, advisor_pb2_grpc, rules_pb2, rules_pb2_grpc


class Client:
    """Calls a server, or the replicas behind one name. It may be shared by threads. A failure is a `ServiceError`.

    `timeout` is each call's deadline in seconds, unless the call has its own. `components` is the client's own set, or
    the name of one that the server has loaded; a game that is an engine object brings its set along by itself.
    """

    def __init__(
        self,
        target: str = DEFAULT_TARGET,
        *,
        tls: Tls | None = None,
        token: str | None = None,
        components: Components | str | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
        retries: bool = True,
    ) -> None:
        self._connection = Connection(target, token, timeout, retries)
        self._requests = Requests(components)
        if tls is None:
            self._channel = grpc.insecure_channel(target, self._connection.options)
        else:
            self._channel = grpc.secure_channel(target, tls.credentials(), self._connection.options)
        self._advisor = advisor_pb2_grpc.AdvisorServiceStub(self._channel)
        self._rules = rules_pb2_grpc.RulesServiceStub(self._channel)

    def suggest(
        self, game: Game, *, timeout: float | None = None, **options: Unpack[SearchOptions]
    ) -> advisor_pb2.SuggestResponse:
        """The best turns, the one to play first."""
        with self._connection.call(timeout) as call:
            return self._advisor.Suggest(self._requests.suggest(game, options), **call)

    def analyze(
        self,
        game: Game,
        *,
        interval_ms: int | None = None,
        timeout: float | None = None,
        **options: Unpack[SearchOptions],
    ) -> Generator[advisor_pb2.AnalyzeResponse, None, None]:
        """Snapshots of a search, up to the final one. Closing the generator cancels the search."""
        with self._connection.call(timeout) as call:
            stream = self._advisor.Analyze(self._requests.analyze(game, interval_ms, options), **call)
            try:
                yield from stream
            finally:
                stream.cancel()

    def review(
        self,
        record: Record | str,
        *,
        time_ms: int | None = None,
        iterations: int | None = None,
        seed: int | None = None,
        evaluator: str | None = None,
        timeout: float | None = None,
    ) -> Generator[advisor_pb2.ReviewResponse, None, None]:
        """A verdict for each turn. The budget is for one turn, and the client's own timeout does not apply."""
        with self._connection.call(timeout, open_ended=True) as call:
            stream = self._advisor.Review(self._requests.review(record, time_ms, iterations, seed, evaluator), **call)
            try:
                yield from stream
            finally:
                stream.cancel()

    def get_info(self, *, timeout: float | None = None) -> advisor_pb2.GetInfoResponse:
        """The server's version, levels, limits and component sets."""
        with self._connection.call(timeout) as call:
            return self._advisor.GetInfo(advisor_pb2.GetInfoRequest(), **call)

    def new_game(
        self, players: int = 2, *, seed: int | None = None, timeout: float | None = None
    ) -> rules_pb2.NewGameResponse:
        """A random set-up, as a position and as a record."""
        with self._connection.call(timeout) as call:
            return self._rules.NewGame(self._requests.new_game(players, seed), **call)

    def get_position(self, game: Game, *, timeout: float | None = None) -> rules_pb2.GetPositionResponse:
        """Replay a record or check a position."""
        with self._connection.call(timeout) as call:
            return self._rules.GetPosition(self._requests.get_position(game), **call)

    def list_choices(
        self, game: Game, partial_turn: AnyTurn | None = None, *, timeout: float | None = None
    ) -> rules_pb2.ListChoicesResponse:
        """The legal ways to make a partial turn one choice longer."""
        with self._connection.call(timeout) as call:
            return self._rules.ListChoices(self._requests.list_choices(game, partial_turn), **call)

    def apply_turn(
        self,
        game: Game,
        turn: AnyTurn | None = None,
        *,
        draw: Draw | None = None,
        seed: int | None = None,
        leave_draw_due: bool = False,
        timeout: float | None = None,
    ) -> rules_pb2.ApplyTurnResponse:
        """Play a turn and any draw after it. With no turn, make only the draw that is due."""
        with self._connection.call(timeout) as call:
            return self._rules.ApplyTurn(self._requests.apply_turn(game, turn, draw, seed, leave_draw_due), **call)

    def get_components(self, *, timeout: float | None = None) -> rules_pb2.GetComponentsResponse:
        """The numbers of this client's component set, or of the server's default one."""
        with self._connection.call(timeout) as call:
            return self._rules.GetComponents(self._requests.get_components(), **call)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
