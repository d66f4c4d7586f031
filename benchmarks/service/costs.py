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
from pathlib import Path
from typing import Any

from google.protobuf.json_format import MessageToDict

from benchmarks.service.process import AS_A_BOT, OWN_BUILD, TIMEOUT, Served, served
from nippon.api import position_to_message, to_json
from nippon.engine import Record
from nippon.search import Query, Searcher
from nippon.v1 import advisor_pb2, rules_pb2

_ROUNDS = 5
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
    records = [(str(game.truncated(_TURNS)), {"notation": str(game.turns[_TURNS].turn)}) for game in games]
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


def _by_grpc(server: Served, path: str, requests: list[Any]) -> None:
    call = server.channel.unary_unary(path)
    for request in requests:
        call(request.SerializeToString(), timeout=TIMEOUT)


def _json_of(request: Any) -> str:
    """A position has its zeros, as a client sends back what the service wrote."""
    fields = MessageToDict(request, preserving_proto_field_name=True)
    if "position" in fields:
        fields["position"] = json.loads(to_json(request.position))
    return json.dumps(fields)


def _as_json(server: Served, path: str, requests: list[Any]) -> None:
    bodies = list(map(_json_of, requests))
    with closing(http.client.HTTPConnection(server.http_address, timeout=TIMEOUT)) as connection:
        for body in bodies:
            connection.request("POST", path, body.encode(), {"content-type": "application/json"})
            reply = connection.getresponse()
            if (text := reply.read()) and reply.status != 200:
                sys.exit(f"{path}: {text!r}")


_TRANSPORTS: dict[str, Callable[[Served, str, list[Any]], None]] = {"gRPC": _by_grpc, "JSON": _as_json}


def main(builds: list[Path]) -> None:
    """The builds take turns, round by round, so that a busy spell of the machine falls on both."""
    kinds = _requests()
    with ExitStack() as stack:
        servers = [stack.enter_context(served("--workers", 1, build=build)) for build in builds]
        for name, (path, requests) in kinds.items():
            for transport, send in _TRANSPORTS.items():
                rounds = defaultdict(list)
                for _ in range(1 + _ROUNDS):  # the first warms up
                    for server in servers:
                        before = server.cpu_seconds()
                        send(server, path, requests)
                        rounds[server.pid].append(1000 * (server.cpu_seconds() - before) / len(requests))
                own, *others = (statistics.median(times[1:]) for times in rounds.values())
                beside = "".join(f"; the other build {other:6.2f} ms, {other / own:.1f} times that" for other in others)
                print(f"{name:22} {transport} {own:6.2f} ms{beside}", flush=True)


if __name__ == "__main__":
    main([OWN_BUILD, *map(Path, sys.argv[1:])])
