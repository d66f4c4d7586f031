"""What follows from a position, as a message."""

from nippon.api.messages import positions
from nippon.engine import Position
from nippon.v1 import position_pb2 as pb


def status_to_message(position: Position, turn_start: Position | None = None) -> pb.Status:
    return positions.status_to_message(position)
