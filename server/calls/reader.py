"""Working on requests without holding up the event loop."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from nippon.server.calls.call import Call, Handler
from nippon.server.services.catalogue import Catalogue

T = TypeVar("T")

_LIGHT_BYTES = 16 << 10
_LIGHT_TURNS = 8


class Reader:
    """Does light work at once, and heavy work (a record to replay, a file to parse) on the lane's threads."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue

    async def run(self, work: Callable[[Any], T], request: Any, call: Call) -> T:
        return work(request) if self._is_light(request) else await call.off_loop(partial(work, request))

    def handler(self, answer: Callable[[Any], Any]) -> Handler:
        return partial(self.run, answer)

    def _is_light(self, request: Any) -> bool:
        turns = len(getattr(request, "only_turns", ())) + len(getattr(request, "exclude_turns", ()))
        return turns <= _LIGHT_TURNS and request.ByteSize() <= _LIGHT_BYTES and self.catalogue.is_light(request)
