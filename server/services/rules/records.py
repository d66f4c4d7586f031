"""The answers about records: reading, starting and correcting them."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from nippon.api.errors import RequestError, field
from nippon.api.messages.events import event_to_message
from nippon.api.messages.games import add_warnings, cut_short, draw_from_message, turns_asked_for, warnings_about
from nippon.api.messages.positions import components_id, position_from_message, position_to_message
from nippon.api.messages.scores import status_to_message
from nippon.api.messages.turns import turn_from_message, turn_to_message
from nippon.common.stopping import checkpoint
from nippon.common.text import counted, legible
from nippon.engine import Components, Fault, Record
from nippon.engine.events import events_between
from nippon.engine.explain.words import sentence
from nippon.engine.position import deal
from nippon.engine.records import tree
from nippon.engine.records.history import PlayedTurn
from nippon.engine.records.record import Edited, Variation
from nippon.server.services.catalogue import Catalogue
from nippon.v1 import position_pb2
from nippon.v1 import rules_pb2 as pb

Response = TypeVar("Response", pb.ReadRecordResponse, pb.StartRecordResponse, pb.CorrectRecordResponse)


def read_record(request: pb.ReadRecordRequest, catalogue: Catalogue) -> pb.ReadRecordResponse:
    record, warnings = catalogue.opened(request, None if request.HasField("variation") else turns_asked_for(request))
    if request.HasField("variation"):
        if request.variation >= len(record.variations):
            raise RequestError([Fault("variation", f"the record has {counted(len(record.variations), 'variation')}")])
        record = record.variation(request.variation)
    record = cut_short(record, request)
    response = pb.ReadRecordResponse(title=legible(record.title), names=record.names)
    response.warnings.extend(f"position.{warning}" for warning in warnings)
    listed = (pb.Variation(**each._asdict()) for each in record.variations)
    response.variations.extend(_whole_variations(record) if request.whole_variations else listed)
    response.taken_back.extend(line.content for line in record.taken_back)
    response.turns_before = record.opening.turns_played
    response.turns.extend(map(_recorded_turn, record.turns))
    for fix in record.fixes:
        response.corrections.add(after_turn=fix.before.turns_played, text=fix.change, comment=fix.comment)
    return _with_game(response, record)


def _whole_variations(record: Record, start: int = 0) -> Iterator[pb.Variation]:
    for game, index, line in tree.branches(record, start):
        yield pb.Variation(
            **Variation.of(line)._asdict(),
            record=str(tree.bare(game)),
            turns=[_recorded_turn(played) for played in game.turns if played.number > line.turns_before],
            variations=_whole_variations(game, index),
        )


def _recorded_turn(played: PlayedTurn) -> pb.RecordedTurn:
    checkpoint()
    before, turn = played.before, played.turn
    after = before.apply(turn)
    return pb.RecordedTurn(
        number=played.number,
        seat=before.seat_to_move,
        turn=turn_to_message(turn),
        notation=str(turn),
        sentence=sentence(turn, before.components.numbers),
        events=[event_to_message(event, after) for event in events_between(before, turn, after, played.draw)],
        comment=played.comment,
    )


def start_record(request: pb.StartRecordRequest, catalogue: Catalogue) -> pb.StartRecordResponse:
    named_set = request.position.components.name if request.HasField("position") else None
    components = catalogue.choose(request.components, named_set)
    if request.HasField("set_up"):
        record = _set_up(request.set_up, components)
    elif request.HasField("position"):
        with field("position"):
            record = Record.from_position(position_from_message(request.position, components))
    else:
        raise RequestError([Fault("set_up", "a set-up or a position is needed")])
    return _with_game(pb.StartRecordResponse(), named(record, request.names))


def named(record: Record, names: Sequence[str]) -> Record:
    with field("names"):
        return record.with_names(names) if names else record


def _set_up(set_up: pb.SetUp, components: Components) -> Record:
    with field("set_up.players"):
        message = position_to_message(deal(set_up.players, 0, components)[0])
    del message.cities[:], message.rewards[:]
    message.MergeFrom(position_pb2.Position(cities=set_up.cities, rewards=set_up.rewards))
    with field("set_up"):
        table = position_from_message(message, components).table
    if any(slot.tile for city in table.cities for slot in city):
        raise RequestError([Fault("set_up.cities", "a set-up has no tiles on the map; start from a position instead")])
    with field("set_up.rewards"):
        cities = [[slot.product for slot in city] for city in table.cities]
        record = Record.set_up(set_up.players, cities, table.rewards, components)
    if not set_up.draw.workers:
        return record
    with field("set_up.draw.workers"):
        return record.draw(draw_from_message(set_up.draw))


def correct_record(request: pb.CorrectRecordRequest, catalogue: Catalogue) -> pb.CorrectRecordResponse:
    record = catalogue.record(request)
    corrected, reason = _corrected(request, named(record, request.names))
    dropped = max(0, len(record.turns) - len(corrected.turns))
    return _with_game(pb.CorrectRecordResponse(turns_dropped=dropped, reason=reason), corrected)


def _corrected(request: pb.CorrectRecordRequest, record: Record) -> Edited:
    match request.WhichOneof("correction"):
        case "position":
            with field("position"):
                return Edited(record.fix(position_from_message(request.position, record.position.components)))
        case "turn":
            if all(played.number != request.turn_number for played in record.turns):
                raise RequestError([Fault("turn_number", f"the record has no turn {request.turn_number}")])
            with field("turn"):
                return record.replace_turn(request.turn_number, turn_from_message(request.turn))
        case "draw":
            with field("turn_number"):
                record.after_turn(request.turn_number)
            with field("draw.workers"):
                return record.replace_draw(request.turn_number, draw_from_message(request.draw))
        case "take_back_to":
            with field("take_back_to"):
                return Edited(record.take_back(request.take_back_to))
        case "redo" if request.redo:
            return record.redo_all()
        case "take_back_moves":
            if not 0 < request.take_back_moves <= len(moves := record.moves):
                reason = f"must be from 1 to the record's {counted(len(moves), 'move')}"
                raise RequestError([Fault("take_back_moves", reason)])
            return Edited(record.take_back(moves[-request.take_back_moves]))
        case "add_line" | "remove_line" as name:
            change = tree.with_line if name == "add_line" else tree.without_line
            with field(name):
                return Edited(change(record, Record.parse(getattr(request, name), record.position.components)))
    if request.names:
        return Edited(record)
    raise RequestError(
        [Fault("position", "a position, a turn, a draw, something to take back or redo, a line or names are needed")]
    )


def _with_game(response: Response, record: Record) -> Response:
    response.record = str(record)
    response.position.CopyFrom(position_to_message(record.position))
    response.status.CopyFrom(status_to_message(record.position))
    add_warnings(response, warnings_about(record))
    response.components.CopyFrom(components_id(record.position.components))
    return response
