"""The server's CPU time for one call, beside an empty call and beside another build. It needs Linux's /proc.

Usage: python -m benchmarks.service.costs [ANOTHER_BUILDS_NIPPON]
"""

import http.client
import json
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from google.protobuf.json_format import MessageToDict

from benchmarks.service.process import AS_A_BOT, OWN_BUILD, TIMEOUT, Served, served
from nippon.api import position_to_message, to_json
from nippon.engine import Record
from nippon.search import Query, Searcher
from nippon.v1 import advisor_pb2, rules_pb2, turn_pb2

_ROUNDS = 3
_AT_ONCE = 10  # as on a busy server, whose code stays in the processor's caches
_TURNS = 80


def _bots_game(seed: int, searcher: Searcher) -> Record:
    """Of three players, as far as the turn after `_TURNS`."""
    record = Record.new(3, seed)
    while len(record.turns) <= _TURNS:
        record = record.play(searcher.search(Query(record.position, level=3, seed=seed, max_suggestions=1)).turn)
        if record.position.draw_due:
            record = record.draw(record.position.random_draw(seed))
    return record


def _requests() -> dict[str, tuple[str, list[Any]]]:
    """Each kind's path, and the requests of one round."""
    searcher = Searcher(memory_mib=32)
    games = [_bots_game(seed, searcher) for seed in range(10)]
    positions = [position_to_message(played.before) for game in games for played in game.turns[10::15]]
    records = [(str(game.truncated(_TURNS)), turn_pb2.Turn(notation=str(game.turns[_TURNS].turn))) for game in games]
    advisor, rules = "/nippon.v1.AdvisorService/", "/nippon.v1.RulesService/"
    return {
        "an empty call": (f"{advisor}GetInfo", [advisor_pb2.GetInfoRequest()] * len(positions)),
        "a level-3 move": (
            f"{advisor}Suggest",
            [advisor_pb2.SuggestRequest(position=each, level=3, **AS_A_BOT) for each in positions],
        ),
        "GetPosition": (f"{rules}GetPosition", [rules_pb2.GetPositionRequest(position=each) for each in positions]),
        f"ApplyTurn, {_TURNS} turns": (
            f"{rules}ApplyTurn",
            [rules_pb2.ApplyTurnRequest(record=text, turn=turn) for text, turn in records],
        ),
        f"ReadRecord, {_TURNS} turns": (
            f"{rules}ReadRecord",
            [rules_pb2.ReadRecordRequest(record=text) for text, _ in records],
        ),
    }


def _by_grpc(server: Served, path: str, requests: list[Any], at_once: int) -> None:
    call: Any = server.channel.unary_unary(path)
    for start in range(0, len(requests), at_once):
        for reply in [call.future(each.SerializeToString(), TIMEOUT) for each in requests[start : start + at_once]]:
            reply.result()


def _json_of(request: Any) -> str:
    """A position has its zeros, as a client sends back what the service wrote."""
    fields = MessageToDict(request, preserving_proto_field_name=True)
    if "position" in fields:
        fields["position"] = json.loads(to_json(request.position))
    return json.dumps(fields)


def _as_json(server: Served, path: str, requests: list[Any], at_once: int) -> None:
    bodies = [_json_of(each).encode() for each in requests]
    with ExitStack() as stack:
        connect = partial(http.client.HTTPConnection, server.http_address, timeout=TIMEOUT)
        connections = [stack.enter_context(closing(connect())) for _ in range(at_once)]
        for start in range(0, len(bodies), at_once):
            for connection, body in zip(connections, bodies[start : start + at_once], strict=True):
                connection.request("POST", path, body, {"content-type": "application/json"})
            for reply in (connection.getresponse() for connection in connections):
                if (text := reply.read()) and reply.status != 200:
                    sys.exit(f"{path}: {text!r}")


def _cost_ms(servers: list[Served], send: Callable[[Served], None], calls: int) -> list[float]:
    """The builds take turns, round by round, so that a busy spell of the machine falls on both."""
    rounds = defaultdict(list)
    for _ in range(1 + _ROUNDS):  # the first warms up
        for server in servers:
            before = server.cpu_seconds()
            send(server)
            rounds[server.pid].append(1000 * (server.cpu_seconds() - before) / calls)
    return [statistics.median(times[1:]) for times in rounds.values()]


def main(builds: list[Path]) -> None:
    kinds, transports = _requests(), {"gRPC": _by_grpc, "JSON": _as_json}
    with ExitStack() as stack:
        servers = [stack.enter_context(served("--workers", 2, build=build)) for build in builds]
        for at_once, (name, (path, requests)), transport in product((1, _AT_ONCE), kinds.items(), transports):
            send = partial(transports[transport], path=path, requests=requests, at_once=at_once)
            own, *others = _cost_ms(servers, send, len(requests))
            beside = "".join(f"; the other build {other:6.2f} ms, {other / own:.1f} times that" for other in others)
            print(f"{at_once:2} at once, {name:22} {transport} {own:6.2f} ms{beside}", flush=True)


if __name__ == "__main__":
    main([OWN_BUILD, *map(Path, sys.argv[1:])])
