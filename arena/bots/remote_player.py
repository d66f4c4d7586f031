"""Any server that speaks `Suggest`."""

import os
import weakref

from grpc import StatusCode

from nippon.api import Client, ServiceError, Tls, read_token, turn_from_message
from nippon.arena.bots.players import BotFault, Overrun, Player
from nippon.arena.bots.specs import BotSpec
from nippon.arena.game import Game
from nippon.arena.tournament import Tournament
from nippon.engine import Turn
from nippon.v1.advisor_pb2 import SuggestResponse

CHECK_SECONDS = 10
GRACE_SECONDS = 0.5  # a server cuts its search short to meet a deadline, which would hide an overrun
_NEVER_WORKS = (
    StatusCode.UNAVAILABLE,
    StatusCode.UNIMPLEMENTED,
    StatusCode.UNAUTHENTICATED,
    StatusCode.PERMISSION_DENIED,
    StatusCode.INVALID_ARGUMENT,
    StatusCode.FAILED_PRECONDITION,
    StatusCode.NOT_FOUND,
)


class RemotePlayer(Player):
    def __init__(self, spec: BotSpec, tournament: Tournament) -> None:
        super().__init__(spec, tournament)
        files = [path and os.path.expanduser(path) for path in (spec.ca, spec.cert, spec.key)]
        self._client = Client(spec.target, tls=Tls(*files) if spec.tls or any(files) else None, token=_token(spec))
        weakref.finalize(self, self._client.close)

    def check(self, game: Game) -> None:
        try:
            self._suggest(game, 0, 1, min(CHECK_SECONDS, self.timeout_ms / 1000 + GRACE_SECONDS))
        except ServiceError as error:
            if error.code in _NEVER_WORKS:
                raise

    def choose(self, game: Game, seed: int) -> Turn | str:
        try:
            response = self._suggest(game, seed, self.time_ms, self.timeout_ms / 1000 + GRACE_SECONDS)
        except ServiceError as error:
            if error.code == StatusCode.DEADLINE_EXCEEDED:
                raise Overrun(self.timeout_ms) from None
            raise BotFault(f"{'disconnected' if error.code == StatusCode.UNAVAILABLE else 'failed'}: {error}") from None
        if not response.suggestions:
            raise BotFault("answered with no suggestion")
        best = response.suggestions[0]
        return turn_from_message(best.turn) if best.HasField("turn") else best.notation

    def _suggest(self, game: Game, seed: int, time_ms: int | None, timeout: float) -> SuggestResponse:
        return self._client.suggest(
            game.position,
            timeout=timeout,
            time_ms=time_ms,
            iterations=self.spec.iterations,
            level=self.spec.level,
            evaluator=self.spec.evaluator,
            seed=seed,
            max_suggestions=1,
            omit_explanations=True,
        )


def _token(spec: BotSpec) -> str | None:
    if spec.token_file:
        return read_token(os.path.expanduser(spec.token_file))
    if spec.token_env and spec.token_env not in os.environ:
        raise BotFault(f"the environment variable {spec.token_env}, which should hold its token, is not set")
    return os.environ[spec.token_env] if spec.token_env else None
