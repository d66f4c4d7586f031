"""A client's arguments as requests."""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from nippon.api.errors import RequestError
from nippon.api.messages.enums import EVALUATORS
from nippon.api.messages.positions import position_to_message, workers_to_message
from nippon.api.messages.turns import turn_to_message
from nippon.common.text import decode, plain, unknown
from nippon.engine import Components, Fault, Position, Record, Turn
from nippon.engine.turns.notation import read_colour
from nippon.v1 import advisor_pb2, components_pb2, position_pb2, rules_pb2, turn_pb2

Game = Position | Record | position_pb2.Position | str
"""A game as an engine object, as a message, or as a record's text."""
AnyTurn = Turn | turn_pb2.Turn | str
Draw = Iterable[str] | position_pb2.Workers


class SearchOptions(TypedDict, total=False):
    """The fields of a SuggestRequest. None is the same as leaving one out."""

    time_ms: int | None
    iterations: int | None
    seed: int | None
    level: int | None
    max_suggestions: int | None
    evaluator: str | None  # playout, heuristic or network
    partial_turn: AnyTurn | None
    only_turns: Sequence[AnyTurn]
    exclude_turns: Sequence[AnyTurn]
    omit_explanations: bool


class Requests:
    """Builds the requests of one client, which may have a component set: its own, or the name of a server's."""

    def __init__(self, components: Components | str | None) -> None:
        self._components = components

    def new_game(self, players: int, seed: int | None) -> rules_pb2.NewGameRequest:
        players = _checked("players", players, 0, 2**31) or 0
        return rules_pb2.NewGameRequest(players=players, seed=_checked("seed", seed), components=self._source())

    def get_position(self, game: Game) -> rules_pb2.GetPositionRequest:
        return rules_pb2.GetPositionRequest(**self._game(game))

    def list_choices(self, game: Game, partial_turn: AnyTurn | None) -> rules_pb2.ListChoicesRequest:
        return rules_pb2.ListChoicesRequest(**self._game(game), partial_turn=_turn(partial_turn))

    def apply_turn(
        self, game: Game, turn: AnyTurn | None, draw: Draw | None, seed: int | None, leave_draw_due: bool
    ) -> rules_pb2.ApplyTurnRequest:
        if (draw is not None) + (seed is not None) + leave_draw_due > 1:
            raise RequestError([Fault("", "give only one of draw, seed and leave_draw_due")])
        if draw is not None and not isinstance(draw, position_pb2.Workers):
            draw = workers_to_message(read_colour(plain(colour)) for colour in draw)
        chance: dict[str, Any] = {
            "draw": draw,
            "seed": _checked("seed", seed),
            "leave_draw_due": leave_draw_due or None,
        }
        return rules_pb2.ApplyTurnRequest(**self._game(game), turn=_turn(turn), **chance)

    def get_components(self) -> rules_pb2.GetComponentsRequest:
        return rules_pb2.GetComponentsRequest(components=self._source())

    def suggest(self, game: Game, options: SearchOptions) -> advisor_pb2.SuggestRequest:
        return advisor_pb2.SuggestRequest(**self._game(game), **_search(options))

    def analyze(self, game: Game, interval_ms: int | None, options: SearchOptions) -> advisor_pb2.AnalyzeRequest:
        interval_ms = _checked("interval_ms", interval_ms, 1) or 0
        return advisor_pb2.AnalyzeRequest(**self._game(game), **_search(options), interval_ms=interval_ms)

    def review(
        self, record: Record | str, time_ms: int | None, iterations: int | None, seed: int | None, evaluator: str | None
    ) -> advisor_pb2.ReviewRequest:
        budget = _budget(time_ms, iterations)
        return advisor_pb2.ReviewRequest(
            **self._game(record), budget=budget, seed=_checked("seed", seed), evaluator=_evaluator(evaluator)
        )

    def _game(self, game: Game) -> dict[str, Any]:
        if isinstance(game, Position):
            return {"position": position_to_message(game), "components": self._source(game.components)}
        if isinstance(game, Record):
            return {"record": _sendable(str(game)), "components": self._source(game.position.components)}
        if isinstance(game, str):
            return {"record": _sendable(decode(game)), "components": self._source()}
        return {"position": game, "components": self._source()}

    def _source(self, of_game: Components | None = None) -> components_pb2.ComponentsSource | None:
        if isinstance(self._components, str):
            return components_pb2.ComponentsSource(name=_sendable(self._components))
        components = of_game or self._components
        if components is None:
            return None
        if components == Components.default():
            return components_pb2.ComponentsSource(name=components.name)  # every server has the shipped set
        return components_pb2.ComponentsSource(toml=_sendable(components.text))


def _search(options: SearchOptions) -> dict[str, Any]:
    for name in options.keys() - SearchOptions.__optional_keys__:
        raise TypeError(unknown("option", name, SearchOptions.__annotations__))
    return {
        "budget": _budget(options.get("time_ms"), options.get("iterations")),
        "seed": _checked("seed", options.get("seed")),
        "level": _checked("level", options.get("level"), 0, 2**31),
        "max_suggestions": _checked("max_suggestions", options.get("max_suggestions"), 1, 2**31),
        "evaluator": _evaluator(options.get("evaluator")),
        "partial_turn": _turn(options.get("partial_turn")),
        "only_turns": [_turn(turn) for turn in options.get("only_turns", ())],
        "exclude_turns": [_turn(turn) for turn in options.get("exclude_turns", ())],
        "omit_explanations": options.get("omit_explanations"),
    }


def _evaluator(name: str | None) -> Any:
    if name is not None and name not in EVALUATORS:
        raise RequestError([Fault("evaluator", unknown("evaluator", name, EVALUATORS))])
    return name and EVALUATORS[name]


def _budget(time_ms: int | None, iterations: int | None) -> advisor_pb2.Budget:
    """A zero is refused here: on the wire it would mean no limit."""
    return advisor_pb2.Budget(
        time_ms=_checked("time_ms", time_ms, 1) or 0, iterations=_checked("iterations", iterations, 1) or 0
    )


def _checked(name: str, value: int | None, low: int = 0, limit: int = 2**32) -> int | None:
    if value is not None and not low <= value < limit:
        bound = f"at least {low}" if value < low else f"less than {limit}"
        raise RequestError([Fault(name, f"must be {bound}, not {value}")])
    return value


def _turn(turn: AnyTurn | None) -> turn_pb2.Turn | None:
    if isinstance(turn, str):
        return turn_pb2.Turn(notation=_sendable(turn))
    return turn_to_message(turn) if isinstance(turn, Turn) else turn


def _sendable(text: str) -> str:
    """Bytes that the command line could not decode are lone surrogates, which protobuf refuses."""
    return text.encode(errors="replace").decode()
