"""Where searches run: in this process, or on a server. Both give the same answers."""

import math
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, TypedDict

import typer

from nippon import api
from nippon.advice.review import Review, Verdict, indexes_of
from nippon.api.addresses import is_loopback
from nippon.api.messages.advice import suggest_response
from nippon.cli.options import chosen_network, load_network
from nippon.cli.screen import complain
from nippon.engine import Components, Record
from nippon.engine.people import People
from nippon.search import Evaluator, Network, Query, Searcher, Shelf, StopFlag
from nippon.v1.advisor_pb2 import SuggestResponse

if TYPE_CHECKING:
    from nippon.api import Client

_SECONDS_TO_ANSWER = 70  # beyond a search's own time


@dataclass(frozen=True, slots=True)
class ServerOptions:
    server: str | None
    tls: bool
    tls_ca: Path | None
    tls_cert: Path | None
    tls_key: Path | None
    token_file: Path | None


class ReviewBudget(TypedDict):
    time_ms: int | None
    iterations: int | None
    seed: int | None
    evaluator: Evaluator | None


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C, with what the search had found by then."""

    def __init__(self, response: SuggestResponse) -> None:
        self.response = response


class LocalAdviser:
    def __init__(self, threads: int | None, network: Network | None) -> None:
        self._threads, self._network = threads, network
        self._searcher = Searcher(threads=threads or 1, keep_tree=True)

    def suggest(self, query: Query, names: Sequence[str] = (), you: int | None = None) -> SuggestResponse:
        query, stop = replace(query, network=self._network), StopFlag()
        people = People.of(names, you, usual_you=query.position.seat_to_move)
        with ThreadPoolExecutor(1) as pool:  # so that Ctrl-C stops the search, and does not unwind it
            try:
                search = pool.submit(self._searcher.search, query, stop=stop)
                try:
                    return suggest_response(query.position, search.result(), people)
                except KeyboardInterrupt:
                    stop.set()
                    raise SearchInterrupted(suggest_response(query.position, search.result(), people)) from None
            finally:
                stop.set()

    def review(self, record: Record, budget: ReviewBudget, seat: int | None) -> Iterator[Verdict]:
        """Each thread judges turns of its own, so a seed gives one review on any number of them."""
        from nippon.common.cores import usable_cores

        review = Review(record, network=self._network, people=People.of(record.names, usual_you=seat), **budget)
        threads, stop = self._threads or usable_cores(), StopFlag()
        idle: SimpleQueue[Searcher] = SimpleQueue()

        def judge(index: int) -> Verdict:
            searcher = idle.get()
            try:
                return review.verdict(index, searcher, stop=stop)
            finally:
                idle.put(searcher)

        pool = ThreadPoolExecutor(threads, initializer=lambda: idle.put(Searcher()))
        try:
            yield from pool.map(judge, indexes_of(record, seat))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


class RemoteAdviser:
    def __init__(self, client: "Client") -> None:
        self._client = client

    def suggest(self, query: Query, names: Sequence[str] = (), you: int | None = None) -> SuggestResponse:
        return self._client.suggest(
            query.position,
            time_ms=None if query.time_ms is None else math.ceil(query.time_ms),
            iterations=query.iterations,
            clock_ms=None if query.clock_ms is None else int(query.clock_ms),
            increment_ms=int(query.increment_ms),
            variety_vp=query.variety_vp,
            seed=query.seed,
            level=query.level,
            elo=query.elo,
            evaluator=query.evaluator,
            max_suggestions=query.max_suggestions,
            partial_turn=query.partial_turn,
            only_turns=query.only_turns,
            exclude_turns=query.exclude_turns,
            names=names,
            you=you,
            timeout=_SECONDS_TO_ANSWER + (query.time_ms or query.clock_ms or 0) / 1000,
        )

    def review(self, record: Record, budget: ReviewBudget, seat: int | None) -> Iterator[Verdict]:
        return map(api.verdict_from_message, self._client.review(record, seat=seat, **budget))


Adviser = LocalAdviser | RemoteAdviser


@contextmanager
def open_adviser(options: ServerOptions, threads: int | None, network: Path | None) -> Iterator[Adviser]:
    if options.server is None:
        if given := next((field.name for field in fields(options) if getattr(options, field.name)), None):
            raise typer.BadParameter("it needs --server", param_hint=f"--{given.replace('_', '-')}")
        yield LocalAdviser(threads, load_network(network))
        return
    if threads or network:
        hint = "--threads" if threads else "--network"
        raise typer.BadParameter("a server uses its own; leave it out, or leave out --server", param_hint=hint)
    server = options.server.removeprefix("grpc://")
    files = (options.tls_ca, options.tls_cert, options.tls_key)
    tls = api.Tls(*files) if options.tls or any(files) else None
    token = api.read_token(options.token_file) if options.token_file else _usual_token(server, tls is not None)
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # a failure is reported once, as our own error
    with api.Client(server, tls=tls, token=token) as client:
        yield RemoteAdviser(client)


def _usual_token(server: str, has_tls: bool) -> str | None:
    """One from the environment was not named for this server, so it never crosses a network in the clear."""
    token = os.environ.get("NIPPON_TOKEN") or None
    if token and not has_tls and not is_loopback(server):
        complain("warning: NIPPON_TOKEN is not sent to another machine without TLS; add --tls, or give --token-file")
        return None
    return token


def lacks_weights(components: Components, players: int, network: Path | None) -> bool:
    """Whether no weights were fitted to this set, and none were given."""
    return not chosen_network(network) and not Shelf.current().has_own(components, players)


def mention_fit(components: Components, players: int, network: Path | None) -> None:
    """To a person, and not into a script's log."""
    if sys.stderr.isatty() and lacks_weights(components, players, network):
        command = f"nippon fit FILE --players {players}"
        complain(f"The bot has not learnt {components.name} yet. Give it a few minutes with `{command}`.")
