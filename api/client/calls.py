"""Each call of a client, said once: its arguments, its request and the type of its response."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar, Unpack, get_args

from google.protobuf.message import Message

from nippon.api.client import requests
from nippon.api.client.requests import AnyTurn, Draw, Game, SearchOptions, Sources, checked
from nippon.common.text import legible
from nippon.engine import Components, Position, Record
from nippon.v1 import advisor_pb2, position_pb2, rules_pb2
from nippon.v1.components_pb2 import ComponentsSource

Arguments = ParamSpec("Arguments")
Response = TypeVar("Response", bound=Message)
Method = TypeVar("Method", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True)
class Call(Generic[Response]):
    request: Any
    timeout: float | None
    table: str = ""
    open_ended: bool = False  # whether the client's own timeout does not apply

    def __post_init__(self) -> None:
        if self.table:
            self.request.table = legible(self.table)


def described_by(prepare: Callable[..., Any]) -> Callable[[Method], Method]:
    """Give a client's method the name, docstring and signature of its call, as `help()` and `inspect` show them."""

    def describe(method: Any) -> Any:
        (response,) = get_args(prepare.__annotations__["return"])
        generic = method.__annotations__["return"]
        returned = response if generic is Response else generic[response]
        update_wrapper(method, prepare)
        method.__annotations__ = prepare.__annotations__ | {"return": returned}
        method.__signature__ = inspect.signature(prepare).replace(return_annotation=returned)
        return method

    return describe


class Calls:
    def __init__(self, components: Components | str | None) -> None:
        self._sources = Sources(components)

    def suggest(
        self, game: Game, *, table: str = "", timeout: float | None = None, **options: Unpack[SearchOptions]
    ) -> Call[advisor_pb2.SuggestResponse]:
        """The best turns, the one to play first."""
        return Call(advisor_pb2.SuggestRequest(**self._sources.game(game), **requests.search(options)), timeout, table)

    def analyze(
        self,
        game: Game,
        *,
        interval_ms: int | None = None,
        table: str = "",
        timeout: float | None = None,
        **options: Unpack[SearchOptions],
    ) -> Call[advisor_pb2.AnalyzeResponse]:
        """Snapshots of a search, up to the final one. Closing the generator cancels the search."""
        request = advisor_pb2.AnalyzeRequest(
            interval_ms=checked("interval_ms", interval_ms, 1) or 0,
            **self._sources.game(game),
            **requests.search(options),
        )
        return Call(request, timeout, table)

    def evaluate(
        self,
        game: Game,
        *,
        every_turn: bool = False,
        time_ms: int | None = None,
        iterations: int | None = None,
        seed: int | None = None,
        after_turn: int | None = None,
        table: str = "",
        timeout: float | None = None,
    ) -> Call[advisor_pb2.EvaluateResponse]:
        """The odds and expected VP of any position, or of a record's start and the table after each of its turns."""
        request = advisor_pb2.EvaluateRequest(
            **self._sources.game(game, after_turn),
            every_turn=every_turn,
            budget=requests.budget(time_ms, iterations),
            seed=checked("seed", seed) or 0,
        )
        return Call(request, timeout, table)

    def review(
        self,
        record: Record | str,
        *,
        time_ms: int | None = None,
        iterations: int | None = None,
        seed: int | None = None,
        evaluator: str | None = None,
        after_turn: int | None = None,
        seat: int | None = None,
        retry: AnyTurn | None = None,
        names: Sequence[str] = (),
        you: int | None = None,
        table: str = "",
        timeout: float | None = None,
    ) -> Call[advisor_pb2.ReviewResponse]:
        """A verdict for each turn. The budget is for one turn, and the client's own timeout does not apply."""
        request = advisor_pb2.ReviewRequest(
            **self._sources.game(record, after_turn),
            budget=requests.budget(time_ms, iterations),
            seed=checked("seed", seed),
            evaluator=requests.evaluator(evaluator),
            seat=checked("seat", seat, 0, 2**31),
            retry=requests.turn(retry),
            **requests.people(names, you),
        )
        return Call(request, timeout, table, open_ended=True)

    def summarise(
        self,
        record: Record | str,
        verdicts: Iterable[advisor_pb2.ReviewResponse],
        *,
        names: Sequence[str] = (),
        you: int | None = None,
        table: str = "",
        timeout: float | None = None,
    ) -> Call[advisor_pb2.SummariseResponse]:
        """How well each seat played, and the turns that decided the game, from any of the record's verdicts."""
        return Call(
            advisor_pb2.SummariseRequest(
                **self._sources.game(record), verdicts=verdicts, **requests.people(names, you)
            ),
            timeout,
            table,
        )

    def get_info(self, *, timeout: float | None = None) -> Call[advisor_pb2.GetInfoResponse]:
        """The server's version, levels, limits and component sets."""
        return Call(advisor_pb2.GetInfoRequest(), timeout)

    def new_game(
        self,
        players: int = 2,
        *,
        seed: int | None = None,
        names: Sequence[str] = (),
        table: str = "",
        timeout: float | None = None,
    ) -> Call[rules_pb2.NewGameResponse]:
        """A random set-up, as a position and as a record."""
        request = rules_pb2.NewGameRequest(
            players=requests.players(players),
            seed=checked("seed", seed),
            names=names,
            components=self._sources.components(),
        )
        return Call(request, timeout, table)

    def get_position(
        self, game: Game, *, after_turn: int | None = None, table: str = "", timeout: float | None = None
    ) -> Call[rules_pb2.GetPositionResponse]:
        """Replay a record or check a position."""
        return Call(rules_pb2.GetPositionRequest(**self._sources.game(game, after_turn)), timeout, table)

    def list_choices(
        self,
        game: Game,
        partial_turn: AnyTurn | None = None,
        *,
        toward: str = "",
        after_turn: int | None = None,
        table: str = "",
        timeout: float | None = None,
    ) -> Call[rules_pb2.ListChoicesResponse]:
        """The legal ways to make a partial turn one choice longer, and why there are no others."""
        fields = self._sources.game(game, after_turn)
        request = rules_pb2.ListChoicesRequest(**fields, partial_turn=requests.turn(partial_turn), toward=toward)
        return Call(request, timeout, table)

    def preview_turn(
        self, game: Game, turn: AnyTurn, *, after_turn: int | None = None, table: str = "", timeout: float | None = None
    ) -> Call[rules_pb2.PreviewTurnResponse]:
        """The table with a partial or complete turn's choices made, and a complete one's explanation."""
        fields = self._sources.game(game, after_turn)
        return Call(rules_pb2.PreviewTurnRequest(**fields, turn=requests.turn(turn)), timeout, table)

    def draw_board(
        self,
        game: Game,
        turn: AnyTurn | None = None,
        *,
        dark: bool = False,
        known_tags: Sequence[str] = (),
        with_table: bool = False,
        with_choices: bool = False,
        after_turn: int | None = None,
        table: str = "",
        timeout: float | None = None,
    ) -> Call[rules_pb2.DrawBoardResponse]:
        """The table as SVG pictures, with a partial or complete turn's choices made."""
        fields = self._sources.game(game, after_turn)
        request = rules_pb2.DrawBoardRequest(**fields, turn=requests.turn(turn), dark=dark, known_tags=known_tags)
        request.with_table, request.with_choices = with_table, with_choices
        return Call(request, timeout, table)

    def apply_turn(
        self,
        game: Game,
        turn: AnyTurn | None = None,
        *,
        draw: Draw | None = None,
        seed: int | None = None,
        leave_draw_due: bool = False,
        after_turn: int | None = None,
        table: str = "",
        timeout: float | None = None,
    ) -> Call[rules_pb2.ApplyTurnResponse]:
        """Play a turn and any draw after it. With no turn, make only the draw that is due."""
        chance = requests.one_of(
            draw=requests.draw(draw), seed=checked("seed", seed), leave_draw_due=leave_draw_due or None
        )
        fields = self._sources.game(game, after_turn)
        return Call(rules_pb2.ApplyTurnRequest(**fields, turn=requests.turn(turn), **chance), timeout, table)

    def read_record(
        self,
        record: Record | str | bytes,
        *,
        after_turn: int | None = None,
        game_number: int = 0,
        variation: int | None = None,
        whole_variations: bool = False,
        table: str = "",
        timeout: float | None = None,
    ) -> Call[rules_pb2.ReadRecordResponse]:
        """A record as a list of turns. Bytes are a saved file: a record, or a position's JSON."""
        request = rules_pb2.ReadRecordRequest(
            **self._sources.game(record, after_turn),
            game_number=checked("game_number", game_number) or 0,
            variation=checked("variation", variation),
            whole_variations=whole_variations,
        )
        return Call(request, timeout, table)

    def start_record(
        self,
        start: rules_pb2.SetUp | Position | position_pb2.Position,
        *,
        names: Sequence[str] = (),
        table: str = "",
        timeout: float | None = None,
    ) -> Call[rules_pb2.StartRecordResponse]:
        """A record that begins with a real table's set-up, or with any position."""
        if isinstance(start, rules_pb2.SetUp):
            request = rules_pb2.StartRecordRequest(set_up=start, names=names, components=self._sources.components())
            return Call(request, timeout, table)
        return Call(rules_pb2.StartRecordRequest(**self._sources.game(start), names=names), timeout, table)

    def correct_record(
        self,
        record: Record | str,
        *,
        position: Position | position_pb2.Position | None = None,
        turn: AnyTurn | None = None,
        draw: Draw | None = None,
        turn_number: int = 0,
        take_back_to: int | None = None,
        take_back_moves: int | None = None,
        redo: bool = False,
        add_line: Record | str | None = None,
        remove_line: Record | str | None = None,
        names: Sequence[str] = (),
        table: str = "",
        timeout: float | None = None,
    ) -> Call[rules_pb2.CorrectRecordResponse]:
        """Put right the table at the record's end, the turn of this number, the draw after that turn, or the names."""
        correction = requests.one_of(
            position=requests.position(position),
            turn=requests.turn(turn),
            draw=requests.draw(draw),
            take_back_to=checked("take_back_to", take_back_to),
            take_back_moves=checked("take_back_moves", take_back_moves),
            redo=redo or None,
            add_line=None if add_line is None else str(add_line),
            remove_line=None if remove_line is None else str(remove_line),
        )
        request = rules_pb2.CorrectRecordRequest(
            **self._sources.game(record),
            **correction,
            turn_number=checked("turn_number", turn_number) or 0,
            names=names,
        )
        return Call(request, timeout, table)

    def get_components(self, *, timeout: float | None = None) -> Call[rules_pb2.GetComponentsResponse]:
        """The numbers of this client's component set, or of the server's default one."""
        return Call(rules_pb2.GetComponentsRequest(components=self._sources.components()), timeout)

    def check_components(
        self,
        *,
        toml: str | None = None,
        json: str | None = None,
        file: bytes | None = None,
        timeout: float | None = None,
    ) -> Call[rules_pb2.CheckComponentsResponse]:
        """The faults and doubts of a set's text or saved file, or with none of this client's set."""
        forms = requests.one_of(toml=toml and legible(toml), json=json and legible(json), file=file)
        given = ComponentsSource(**forms)
        source = given if given.WhichOneof("source") else self._sources.components()
        return Call(rules_pb2.CheckComponentsRequest(components=source), timeout)

    def get_components_guide(self, *, timeout: float | None = None) -> Call[rules_pb2.GetComponentsGuideResponse]:
        """Where each number of a set is found in the box, and the effects that a factory may have."""
        return Call(rules_pb2.GetComponentsGuideRequest(), timeout)

    def list_rules(self, players: int = 2, *, timeout: float | None = None) -> Call[rules_pb2.ListRulesResponse]:
        """Each rule in a few lines, with the numbers of this client's set."""
        request = rules_pb2.ListRulesRequest(players=requests.players(players), components=self._sources.components())
        return Call(request, timeout)
