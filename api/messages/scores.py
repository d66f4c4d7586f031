"""A position's score and status as messages."""

from nippon.api.messages.wire.writing import score_bytes, status_bytes
from nippon.engine import Position
from nippon.engine.explain.clock import next_scoring, refills, status_text
from nippon.v1 import position_pb2, score_pb2


def score_to_message(position: Position) -> score_pb2.Score:
    """The final score, or the score if the game ended now."""
    return score_pb2.Score.FromString(score_bytes(position))


def status_to_message(position: Position, turn_start: Position | None = None) -> position_pb2.Status:
    """`turn_start` is for a position in mid-turn, whose clock is still that of the turn's start."""
    clock = turn_start or position
    status = position_pb2.Status.FromString(status_bytes(position, *next_scoring(clock)))
    status.text = status_text(clock)
    for refill in refills(position) if position.draw_due else ():
        status.refills.add(**refill._asdict())
    return status
