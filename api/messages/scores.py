"""Scores as messages."""

from nippon.api.messages.enums import ACHIEVEMENTS
from nippon.engine import Position
from nippon.engine.table.scores import RegionScore, SeatScore
from nippon.v1 import score_pb2 as pb


def score_to_message(position: Position) -> pb.Score:
    """The final score, or the score if the game ended now."""
    return pb.Score(seats=map(_seat, position.scores()), regions=map(region_to_message, position.region_scores()))


def region_to_message(score: RegionScore) -> pb.RegionScore:
    message = pb.RegionScore(region=score.region, foreign=score.foreign)
    for seat in score.seats:
        message.seats.add(influence=seat.influence, place=seat.place, place_vp=seat.place_vp, ship_vp=seat.ship_vp)
    return message


def _seat(score: SeatScore) -> pb.SeatScore:
    message = pb.SeatScore(
        total=score.total, earned=score.earned, regions=score.regions, unpaid_wages=score.unpaid_wages
    )
    add = message.achievements.add
    for part in score.achievements:
        add(
            achievement=ACHIEVEMENTS.numbers[part.achievement], units=part.units, multiplier=part.multiplier, vp=part.vp
        )
    return message
