"""Reading requests without holding up the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from nippon.api.messages.games import GameRequest, game_from_request, set_named_by
from nippon.engine import Position, Record
from nippon.server.services.catalogue import Catalogue

Request = TypeVar("Request")
T = TypeVar("T")

_THREADS = 2
_LIGHT_BYTES = 16 << 10
_LIGHT_TURNS = 8


class Reader:
    """Does light work at once, and heavy work (a record to replay, a file to parse) on threads of its own."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._threads = ThreadPoolExecutor(_THREADS, "nippon-reader")

    def game(self, request: GameRequest) -> Record | Position:
        return game_from_request(request, self.catalogue.choose(request.components, set_named_by(request)))

    async def run(self, work: Callable[[Request], T], request: Request) -> T:
        if self._is_light(request):
            return work(request)
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, request)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _is_light(self, request: Any) -> bool:
        turns = len(getattr(request, "only_turns", ())) + len(getattr(request, "exclude_turns", ()))
        if getattr(request, "record", "") or turns > _LIGHT_TURNS or request.ByteSize() > _LIGHT_BYTES:
            return False
        return self.catalogue.is_ready(request.components)
