"""Events as messages."""

from nippon.api.messages.fields import message_of
from nippon.api.messages.positions import workers_to_message
from nippon.api.messages.scores import score_to_message
from nippon.engine import Position
from nippon.engine.events import Event, FinalLaps, GameEnd, MarkerMoved, RowMoved, Scoring, WorkersDrawn
from nippon.v1 import rules_pb2 as pb


def event_to_message(event: Event, after: Position) -> pb.Event:
    text = str(event)
    match event:
        case RowMoved():
            return pb.Event(text=text, row_moved=pb.RowMoved(row=event.row, slot=event.slot))
        case MarkerMoved():
            return pb.Event(text=text, marker_moved=pb.MarkerMoved(space=event.space))
        case Scoring():
            return pb.Event(text=text, scoring=message_of(pb.Scoring, event))
        case FinalLaps():
            return pb.Event(text=text, final_laps=pb.FinalLaps(turns_left=event.turns_left))
        case WorkersDrawn():
            return pb.Event(text=text, workers_drawn=workers_to_message(event.workers))
        case GameEnd():
            return pb.Event(text=text, game_end=pb.GameEnd(score=score_to_message(after), winners=event.winners))
