"""What `nippon web` adds to the service: the user's files, and fits.

Each call is a POST of JSON to `library/NAME`, whose keys are the arguments of the method of that name. The page sends a
call again after a lost connection, so each may come twice. They are no part of the promised API.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError, validate_call

from nippon.common.errors import FaultsError
from nippon.engine import Fault
from nippon.web.host.box_calls import Answer, BoxCalls
from nippon.web.host.game_calls import GameCalls

_MOST_FAULTS = 10
_ARGUMENTS = TypeAdapter(dict[str, Any])


@contextmanager
def library(given: Path | None = None) -> Iterator[dict[str, Callable[[bytes], bytes]]]:
    """The server's `page_calls`. `given` is a components file to offer first. A fit ends with the block."""
    boxes = BoxCalls(given)
    games = GameCalls(boxes)
    methods: list[Callable[..., Answer]] = [
        *(games.look, games.save_game, games.delete_game, games.restore_game, games.get_review, games.keep_review),
        *(games.renumber, games.take_over, boxes.find_set, boxes.start_fit, boxes.stop_fit),
        *(boxes.save_box, boxes.rename_box, boxes.add_box, boxes.delete_box, boxes.restore_box, boxes.get_box),
        *(boxes.get_draft, boxes.keep_draft, boxes.get_icons),
    ]
    try:
        yield {f"/library/{method.__name__}": _of_json(method) for method in methods}
    finally:
        boxes.stop_fit()


def _of_json(method: Callable[..., Answer]) -> Callable[[bytes], bytes]:
    checked = validate_call(method)

    def answer(body: bytes) -> bytes:
        try:
            return json.dumps(checked(**_ARGUMENTS.validate_json(body))).encode()
        except ValidationError as error:
            faults = error.errors()[:_MOST_FAULTS]
            raise FaultsError(Fault(".".join(map(str, each["loc"])), each["msg"]) for each in faults) from None

    return answer
