"""Where the VP of a finished game came from."""

from collections import Counter

from nippon.engine import Achievement, Action, Position, Record
from nippon.engine.names import SCORING_SPACES

ACHIEVEMENT_SOURCES = {achievement: f"achievement_{achievement}" for achievement in Achievement}
SOURCES = ("start", "regions", "ships", "contracts", "bonuses", "unpaid_wages", *ACHIEVEMENT_SOURCES.values())
_SOURCE_OF = {Action.EXPORT: "contracts", Action.CONSOLIDATE: "unpaid_wages"}


def vp_sources(record: Record) -> list[dict[str, int]]:
    """By seat. Each adds up to the seat's final VP, and leaves out zeros. The opening's VP are its `start`."""
    end, scores = record.position, record.position.scores()
    sources = [Counter(start=vp) for vp in record.opening.vp]
    afters = [*(played.before for played in record.turns[1:]), end]
    marker = record.opening.table.marker
    scorings_due = {space: scoring for scoring, space in enumerate(SCORING_SPACES, 1) if space > marker}
    for played, after in zip(record.turns, afters, strict=True):
        # Reading the marker is slow, and it moves only when the board is filled.
        board_filled = played.draw and played.turn.action != Action.CONSOLIDATE
        if board_filled and scorings_due and (scoring := scorings_due.pop(after.table.marker, None)):
            _add_scoring(sources, after, scoring)
        seat = played.before.seat_to_move
        earned = scores[seat].earned if after is end else after.vp[seat]
        if gain := earned - sources[seat].total():
            sources[seat][_SOURCE_OF.get(played.turn.action or Action.MARKET, "bonuses")] += gain
    _add_scoring(sources, end, 3)
    for own, score in zip(sources, scores, strict=True):
        own["unpaid_wages"] += score.unpaid_wages
        own.update({ACHIEVEMENT_SOURCES[item.achievement]: item.vp for item in score.achievements})
    return [{source: own[source] for source in SOURCES if own[source]} for own in sources]


def _add_scoring(sources: list[Counter[str]], position: Position, scoring: int) -> None:
    for region in position.region_scores(scoring):
        for own, standing in zip(sources, region.seats, strict=True):
            own["regions"] += standing.place_vp
            own["ships"] += standing.ship_vp
