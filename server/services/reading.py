"""Working on requests without holding up the event loop."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from nippon.server.calls.call import Call
from nippon.server.services.catalogue import Catalogue
from nippon.v1.components_pb2 import ComponentsSource
from nippon.v1.rules_pb2 import CheckComponentsRequest

T = TypeVar("T")

_LIGHT_BYTES = 16 << 10
_LIGHT_TURNS = 8


async def read(catalogue: Catalogue, work: Callable[[Any, Catalogue], T], request: Any, call: Call) -> T:
    """Do light work at once, and heavy work (a record to replay, a file to parse) on the lane's threads."""
    job = partial(work, request, catalogue)
    return job() if _is_light(request, catalogue) else await call.off_loop(job)


def _is_light(request: Any, catalogue: Catalogue) -> bool:
    turns = len(getattr(request, "only_turns", ())) + len(getattr(request, "exclude_turns", ()))
    if turns > _LIGHT_TURNS or request.ByteSize() > _LIGHT_BYTES or isinstance(request, CheckComponentsRequest):
        return False
    has_text = getattr(request, "record", "") or getattr(request, "file", b"")
    return not has_text and catalogue.is_ready(getattr(request, "components", ComponentsSource()))
