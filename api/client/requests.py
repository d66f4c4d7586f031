"""A client's arguments as the fields of requests."""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from nippon.api.errors import RequestError
from nippon.api.messages.enums import EVALUATORS
from nippon.api.messages.positions import position_to_message, workers_to_message
from nippon.api.messages.turns import turn_to_message
from nippon.common.text import legible, listed, plain, unknown
from nippon.engine import Components, Fault, Position, Record, Turn
from nippon.engine.components import is_shipped
from nippon.engine.turns.notation import read_colour
from nippon.v1 import advisor_pb2, components_pb2, position_pb2, turn_pb2

Game = Position | Record | position_pb2.Position | str
"""A game as an engine object, as a message, or as a record's text."""
AnyTurn = Turn | turn_pb2.Turn | str
Draw = Iterable[str] | position_pb2.Workers


class SearchOptions(TypedDict, total=False):
    """The fields of a SuggestRequest. None is the same as leaving one out."""

    time_ms: int | None
    iterations: int | None
    clock_ms: int | None  # the mover's time for the rest of the game
    increment_ms: int | None
    seed: int | None
    level: int | None
    elo: int | None
    max_suggestions: int | None
    variety_vp: float | None
    evaluator: str | None  # playout, heuristic or network
    partial_turn: AnyTurn | None
    only_turns: Sequence[AnyTurn]
    exclude_turns: Sequence[AnyTurn]
    omit_explanations: bool
    after_turn: int | None
    names: Sequence[str]
    you: int | None


class Sources:
    """The game and the component set of a request. A client may have a set: its own, or the name of a server's."""

    def __init__(self, components: Components | str | None) -> None:
        self._components = components

    def game(self, game: Game | bytes, after_turn: int | None = None) -> dict[str, Any]:
        fields = {} if after_turn is None else {"after_turn": checked("after_turn", after_turn)}
        if isinstance(game, Position):
            return {**fields, "position": position_to_message(game), "components": self.components(game.components)}
        if isinstance(game, Record):
            return {**fields, "record": str(game), "components": self.components(game.position.components)}
        if isinstance(game, str):
            return {**fields, "record": legible(game), "components": self.components()}
        return {**fields, "file" if isinstance(game, bytes) else "position": game, "components": self.components()}

    def components(self, of_game: Components | None = None) -> components_pb2.ComponentsSource | None:
        if isinstance(self._components, str):
            return components_pb2.ComponentsSource(name=legible(self._components))
        components = of_game or self._components
        if components is None:
            return None
        if is_shipped(components):  # every server has it
            return components_pb2.ComponentsSource(name=components.name)
        return components_pb2.ComponentsSource(toml=legible(components.text))


def search(options: SearchOptions) -> dict[str, Any]:
    for name in options.keys() - SearchOptions.__optional_keys__:
        raise TypeError(unknown("option", name, SearchOptions.__annotations__))
    return {
        "budget": budget(
            options.get("time_ms"), options.get("iterations"), options.get("clock_ms"), options.get("increment_ms")
        ),
        "seed": checked("seed", options.get("seed")),
        "level": checked("level", options.get("level"), 0, 2**31),
        "elo": checked("elo", options.get("elo"), 0, 2**31),
        "max_suggestions": checked("max_suggestions", options.get("max_suggestions"), 1, 2**31),
        "variety_vp": options.get("variety_vp"),
        "evaluator": evaluator(options.get("evaluator")),
        "partial_turn": turn(options.get("partial_turn")),
        "only_turns": [turn(each) for each in options.get("only_turns", ())],
        "exclude_turns": [turn(each) for each in options.get("exclude_turns", ())],
        "omit_explanations": options.get("omit_explanations"),
        "after_turn": checked("after_turn", options.get("after_turn")),
        **people(options.get("names", ()), options.get("you")),
    }


def people(names: Sequence[str], you: int | None) -> dict[str, Any]:
    return {"names": list(map(legible, names)), "you": checked("you", you, -1, 2**31)}


def evaluator(name: str | None) -> Any:
    if name is not None and name not in EVALUATORS:
        raise RequestError([Fault("evaluator", unknown("evaluator", name, EVALUATORS))])
    return name and EVALUATORS[name]


def budget(
    time_ms: int | None, iterations: int | None, clock_ms: int | None = None, increment_ms: int | None = None
) -> advisor_pb2.Budget:
    """A limit of zero is refused here: on the wire it would mean no limit."""
    return advisor_pb2.Budget(
        time_ms=checked("time_ms", time_ms, 1) or 0,
        iterations=checked("iterations", iterations, 1) or 0,
        clock_ms=checked("clock_ms", clock_ms),
        increment_ms=checked("increment_ms", increment_ms) or 0,
    )


def players(count: int) -> int:
    return checked("players", count, 0, 2**31) or 0


def position(given: Position | position_pb2.Position | None) -> position_pb2.Position | None:
    return position_to_message(given) if isinstance(given, Position) else given


def turn(given: AnyTurn | None) -> turn_pb2.Turn | None:
    if isinstance(given, str):
        return turn_pb2.Turn(notation=legible(given))
    return turn_to_message(given) if isinstance(given, Turn) else given


def draw(given: Draw | None) -> position_pb2.Workers | None:
    if given is None or isinstance(given, position_pb2.Workers):
        return given
    return workers_to_message(read_colour(plain(colour)) for colour in given)


def one_of(**fields: object) -> dict[str, Any]:
    """The fields of a `oneof`, of which protobuf would silently keep the last."""
    if sum(value is not None for value in fields.values()) > 1:
        raise RequestError([Fault("", f"give only one of {listed(fields, 'and')}")])
    return fields


def checked(name: str, value: int | None, low: int = 0, limit: int = 2**32) -> int | None:
    if value is not None and not low <= value < limit:
        bound = f"at least {low}" if value < low else f"less than {limit}"
        raise RequestError([Fault(name, f"must be {bound}, not {value}")])
    return value
