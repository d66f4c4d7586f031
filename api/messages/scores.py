"""A position's score and status as messages."""

from nippon.api.messages.enums import COLOURS
from nippon.api.messages.fields import message_of
from nippon.engine import Position
from nippon.engine.events import Scoring
from nippon.engine.explain.clock import next_scoring, refills, status_text
from nippon.v1 import position_pb2, score_pb2


def score_to_message(position: Position) -> score_pb2.Score:
    """The final score, or the score if the game ended now."""
    return score_pb2.Score(
        seats=[message_of(score_pb2.SeatScore, score) for score in position.scores()],
        regions=[message_of(score_pb2.RegionScore, score) for score in position.region_scores()],
    )


def status_to_message(position: Position, turn_start: Position | None = None) -> position_pb2.Status:
    """`turn_start` is for a position in mid-turn, whose clock is still that of the turn's start."""
    clock = turn_start or position
    number, turns = next_scoring(clock)
    scoring = Scoring(number, position.region_scores(number))
    return position_pb2.Status(
        finished=position.finished,
        winners=position.winners,
        workers_to_draw=position.draw_due,
        bag=[COLOURS.numbers[colour] for colour, count in position.bag.items() for _ in range(count)],
        factories_on_offer=position.factories_on_offer,
        outlooks=[message_of(position_pb2.Outlook, position.outlook(seat)) for seat in range(position.players)],
        next_scoring=None if position.winners else message_of(position_pb2.NextScoring, scoring, turns=turns),
        refills=[message_of(position_pb2.Refill, refill) for refill in refills(position)],
        text=status_text(clock),
    )
