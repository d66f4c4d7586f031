"""`grpc://HOST:PORT`: any server that speaks `Suggest`."""

import os
import weakref
from typing import Any

from grpc import StatusCode

from nippon.api import Client, ServiceError, Tls, read_token, turn_from_message
from nippon.arena.bots.figures import search_figures
from nippon.arena.bots.identity import Identity
from nippon.arena.bots.player import Answer, BotError, BotFault, Outage, Overrun, Player, PlayerConfig, Target
from nippon.arena.bots.settings import SEARCH, TEXT, Switch, search_options
from nippon.arena.game import Game
from nippon.v1.advisor_pb2 import STOP_REASON_SHUTDOWN, SuggestResponse

CHECK_SECONDS = 10
GRACE_SECONDS = 0.5  # a server cuts its search short to meet a deadline, which would hide an overrun
_OUT_OF_REACH = (
    StatusCode.UNAVAILABLE,
    StatusCode.CANCELLED,
    StatusCode.RESOURCE_EXHAUSTED,
    StatusCode.UNAUTHENTICATED,
    StatusCode.PERMISSION_DENIED,
)
_NEVER_WORKS = (
    *_OUT_OF_REACH,
    StatusCode.UNIMPLEMENTED,
    StatusCode.INVALID_ARGUMENT,
    StatusCode.FAILED_PRECONDITION,
    StatusCode.NOT_FOUND,
)


class RemotePlayer(Player):
    settings = SEARCH | {"tls": Switch()} | dict.fromkeys(("ca", "cert", "key", "token_file", "token_env"), TEXT)
    target = Target("HOST:PORT", r"((?:\[[^\]]+\]|[^\s:,/?\[\]@]+):[0-9]{1,5})/?", prefix="//")
    separators = ",&"
    built_in = False

    def __init__(self, config: PlayerConfig) -> None:
        super().__init__(config)
        settings = config.settings
        files = [path and os.path.expanduser(path) for path in map(settings.get, ("ca", "cert", "key"))]
        tls = Tls(*files) if settings.get("tls") or any(files) else None
        token = _token(settings.get("token_file"), settings.get("token_env"))
        self._client = Client(config.target, tls=tls, token=token)
        weakref.finalize(self, self._client.close)
        self._tried = False

    def begin(self, game: Game) -> Identity:
        if not self._tried:
            self._try_a_turn(game)
            self._tried = True
        try:  # before every game, as another server may have taken the address
            info = self._client.get_info(timeout=CHECK_SECONDS)
        except ServiceError as error:
            if error.code in (StatusCode.UNAVAILABLE, StatusCode.DEADLINE_EXCEEDED):
                raise
            return {}  # a server needs only `Suggest`
        return {"version": info.version, "network": info.network_fingerprint or "its own"}

    def choose(self, game: Game, seed: int) -> Answer:
        try:
            response = self._suggest(game, seed, self.times(game), self.config.timeout_ms / 1000 + GRACE_SECONDS)
        except ServiceError as error:
            if error.code in _OUT_OF_REACH:
                raise Outage(str(error)) from None
            if error.code == StatusCode.DEADLINE_EXCEEDED:
                raise Overrun(self.config.timeout_ms) from None
            raise BotFault(f"failed: {error}") from None
        if response.stats.stop_reason == STOP_REASON_SHUTDOWN:
            raise Outage("its server is shutting down")
        if not response.suggestions:
            raise BotFault("answered with no suggestion")
        best = response.suggestions[0]
        turn = turn_from_message(best.turn) if best.HasField("turn") else best.notation
        return turn, search_figures(best, response.stats, game.position.seat_to_move)

    def _try_a_turn(self, game: Game) -> None:
        try:
            self._suggest(game, 0, {"time_ms": 1}, min(CHECK_SECONDS, self.config.timeout_ms / 1000 + GRACE_SECONDS))
        except ServiceError as error:
            if error.code in _NEVER_WORKS:
                raise

    def _suggest(self, game: Game, seed: int, times: dict[str, Any], timeout: float) -> SuggestResponse:
        return self._client.suggest(
            game.position,
            timeout=timeout,
            **times,
            **search_options(self.config.settings),
            seed=seed,
            max_suggestions=1,
            omit_explanations=True,
        )


def _token(file: str | None, variable: str | None) -> str | None:
    if file:
        return read_token(os.path.expanduser(file))
    if variable and variable not in os.environ:
        raise BotError(f"the environment variable {variable}, which should hold its token, is not set")
    return os.environ[variable] if variable else None


PLAYER = RemotePlayer
