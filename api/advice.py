"""What a search found, as messages."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from nippon.api.enums import short_names
from nippon.api.positions import components_id
from nippon.api.scores import score_to_message
from nippon.api.turns import turn_to_message
from nippon.engine import Position
from nippon.v1 import advisor_pb2 as pb

if TYPE_CHECKING:
    from nippon.search import Result, Stats, Suggestion

EVALUATORS: dict[str, Any] = short_names(pb.Evaluator.DESCRIPTOR)
_STOP_REASONS: dict[str | None, Any] = {
    **short_names(pb.StopReason.DESCRIPTOR),  # type: ignore[dict-item]
    "time_cap": pb.STOP_REASON_DEADLINE,
    "stopped": pb.STOP_REASON_CANCELLED,
    None: pb.STOP_REASON_UNSPECIFIED,
}


def suggest_response(position: Position, result: Result, *, explain: bool = True) -> pb.SuggestResponse:
    """The answer that the service gives for a search of this position."""
    return pb.SuggestResponse(
        suggestions=[_suggestion(position, suggestion, explain) for suggestion in result.suggestions],
        stats=_stats(result.stats),
        components=components_id(position.components),
        score=score_to_message(position) if explain else None,
    )


def _suggestion(position: Position, suggestion: Suggestion, explain: bool) -> pb.Suggestion:
    return pb.Suggestion(
        turn=turn_to_message(suggestion.turn),
        notation=str(suggestion.turn),
        visits=suggestion.visits,
        win_probability=suggestion.win_probability,
        expected_vp=suggestion.expected_vp,
        line=map(str, suggestion.line),
    )


def _stats(stats: Stats) -> pb.SearchStats:
    return pb.SearchStats(
        iterations=stats.iterations,
        elapsed_ms=stats.elapsed_ms,
        seed=stats.seed,
        stop_reason=_STOP_REASONS[stats.stop_reason],
        evaluator=EVALUATORS[stats.evaluator],
        threads=stats.threads,
        nodes=stats.nodes,
        tree_fill=stats.tree_fill,
        depth=stats.depth,
    )
