"""What follows from a position, as a message."""

from dataclasses import asdict

from nippon.api.messages.enums import COLOURS
from nippon.api.messages.scores import region_to_message
from nippon.engine import Position
from nippon.engine.events import Scoring
from nippon.engine.explain.clock import next_scoring, refills, status_text
from nippon.v1 import position_pb2 as pb


def status_to_message(position: Position, turn_start: Position | None = None) -> pb.Status:
    """`turn_start` is for a position in mid-turn, whose clock is still that of the turn's start."""
    clock = turn_start or position
    return pb.Status(
        finished=position.finished,
        winners=position.winners,
        workers_to_draw=position.draw_due,
        bag=[COLOURS.numbers[colour] for colour, count in position.bag.items() for _ in range(count)],
        factories_on_offer=position.factories_on_offer,
        outlooks=[pb.Outlook(**asdict(position.outlook(seat))) for seat in range(position.players)],
        next_scoring=None if position.winners else _next_scoring(position, *next_scoring(clock)),
        refills=[pb.Refill(**refill._asdict()) for refill in refills(position)],
        text=status_text(clock),
    )


def _next_scoring(position: Position, number: int, turns: int) -> pb.NextScoring:
    scoring = Scoring(number, position.region_scores(number))
    return pb.NextScoring(number=number, turns=turns, regions=map(region_to_message, scoring.regions), vp=scoring.vp)
