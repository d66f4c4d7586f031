"""A request for evaluations as the search's own objects, and the answer."""

from collections.abc import Sequence
from typing import Any

from nippon.api.errors import FaultList
from nippon.api.messages.fields import message_of
from nippon.api.messages.games import position_of
from nippon.api.messages.queries import refuse_a_clock
from nippon.engine import Fault, Position, Record
from nippon.search import Network
from nippon.search.evaluation import USUAL_ITERATIONS, Assessor, Evaluation
from nippon.v1 import advisor_pb2 as pb


def assessor_from_request(request: pb.EvaluateRequest, network: Network | None) -> Assessor:
    faults, budget = FaultList(), request.budget
    refuse_a_clock(budget, faults)
    if request.every_turn and not request.HasField("record"):
        faults.append(Fault("every_turn", "a position has no turns to go through; send a record"))
    faults.raise_if_any()
    iterations = budget.iterations or (None if budget.time_ms else USUAL_ITERATIONS)
    return Assessor(iterations, budget.time_ms or None, request.seed, network)


def positions_to_evaluate(request: pb.EvaluateRequest, game: Record | Position) -> list[Position]:
    earlier = game.turns if request.every_turn and isinstance(game, Record) else ()
    return [*(played.before for played in earlier), position_of(game)]


def evaluate_response(evaluations: Sequence[Evaluation], **about_the_game: Any) -> pb.EvaluateResponse:
    response = pb.EvaluateResponse(
        evaluations=[message_of(pb.Evaluation, each) for each in evaluations], **about_the_game
    )
    response.warnings.extend(dict.fromkeys(warning for each in evaluations for warning in each.warnings))
    return response
