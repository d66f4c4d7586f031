"""Sound requests with random damage."""

import random
from collections.abc import Iterator
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from nippon.api import position_to_message, turn_to_message
from nippon.engine import Components, Record
from nippon.v1 import advisor_pb2, rules_pb2
from tests.helpers import random_game

_NUMBERS = (-(2**31), -1, 0, 1, 2, 3, 4, 5, 6, 7, 9, 13, 255, 256, 600, 65_536, 10**8, 2**31 - 1)
_TEXTS = ("", " ", "silk-1", "bulb-9", "4b", "consolidate", "\n", "\x00", "\u65e5\u672c" * 900, "[" * 500, "%s{0}")


def mangled_requests(count: int, seed: int) -> Iterator[tuple[str, bytes]]:
    """Each is a method's path and the bytes for it. Their budgets may be of any size."""
    generator = random.Random(seed)
    records = [random_game(players, generator.getrandbits(32), Components.default()) for players in (2, 3, 4)]
    for _ in range(count):
        path, request = _sound_request(generator.choice(records), generator)
        if generator.random() < 0.25:
            yield path, _mangled_bytes(request.SerializeToString(), generator)
        else:
            for _ in range(generator.randint(1, 3)):
                mangle(request, generator)
            yield path, request.SerializeToString()


def mangle(message: Any, generator: random.Random) -> None:
    """Damage one field at any depth; mostly one that is set."""
    in_use = [field for field, _ in message.ListFields()]
    if not (fields := in_use if in_use and generator.random() < 0.8 else list(message.DESCRIPTOR.fields)):
        return
    field = generator.choice(fields)
    value = getattr(message, field.name)
    if generator.random() < 0.08:
        message.ClearField(field.name)
    elif field.is_repeated:
        _mangle_list(value, field, generator)
    elif field.message_type:
        mangle(value, generator)
    else:
        setattr(message, field.name, _scalar(field, value, generator))


def _mangle_list(items: Any, field: Any, generator: random.Random) -> None:
    index, roll = generator.randrange(len(items) or 1), generator.random()
    if items and roll < 0.1:
        del items[index]
    elif items and roll < 0.2:
        items.extend([items[index]] * generator.choice((1, 1, 2, 50)))
    elif field.message_type:
        mangle(items[index] if items else items.add(), generator)
    elif items:
        items[index] = _scalar(field, items[index], generator)
    else:
        items.append(_scalar(field, "", generator))


def _scalar(field: Any, old: Any, generator: random.Random) -> Any:
    if field.type == FieldDescriptor.TYPE_BOOL:
        return not old
    if field.type == FieldDescriptor.TYPE_STRING:
        damaged = _mangled_bytes(old.encode(), generator).decode(errors="replace")
        return damaged if old and generator.random() < 0.7 else generator.choice(_TEXTS)
    if field.type == FieldDescriptor.TYPE_BYTES:
        return _mangled_bytes(old or generator.choice(_TEXTS).encode(), generator)
    number = generator.choice(_NUMBERS)
    return number % 2**32 if field.type == FieldDescriptor.TYPE_UINT32 else number


def _mangled_bytes(data: bytes, generator: random.Random) -> bytes:
    start = generator.randrange(len(data) + 1)
    end = generator.choice((start, start + 1, start + 1, start + 20, len(data)))
    return data[:start] + generator.randbytes(generator.choice((0, 1, 1, 8))) + data[end:]


def _sound_request(record: Record, generator: random.Random) -> tuple[str, Any]:
    index = generator.randrange(len(record.turns))
    played, short = record.turns[index], str(record.truncated(3))
    game: dict[str, Any] = {"position": position_to_message(played.before)}
    if generator.random() < 0.15:
        game = {"record": str(record.truncated(index))}
    source: Any = {"toml": Components.default().text} if generator.random() < 0.1 else None
    turn, budget = turn_to_message(played.turn), advisor_pb2.Budget(iterations=20)
    lists: list[dict[str, Any]] = [{}, {"partial_turn": turn}, {"only_turns": [turn]}, {"exclude_turns": [turn]}]
    search = {**game, **generator.choice(lists), "budget": budget, "components": source}
    request = generator.choice(
        [
            advisor_pb2.SuggestRequest(**search),
            advisor_pb2.SuggestRequest(**search),
            advisor_pb2.AnalyzeRequest(**search),
            advisor_pb2.ReviewRequest(record=short, budget=budget, components=source),
            rules_pb2.NewGameRequest(players=2, components=source),
            rules_pb2.GetPositionRequest(**game, components=source),
            rules_pb2.ListChoicesRequest(**game, partial_turn=turn, components=source),
            rules_pb2.ApplyTurnRequest(**game, turn=turn, components=source),
            rules_pb2.ApplyTurnRequest(**game, turn=turn, components=source),
            rules_pb2.GetComponentsRequest(components=source),
        ]
    )
    (service,) = request.DESCRIPTOR.file.services_by_name.values()
    return f"/{service.full_name}/{request.DESCRIPTOR.name.removesuffix('Request')}", request
