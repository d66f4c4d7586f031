"""Where the VP of a game came from: the final ones, or those if it ended now."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from nippon.engine.names import SCORING_SPACES, Achievement, Action
from nippon.engine.position import Position
from nippon.engine.records.history import Fix, History

ACHIEVEMENT_SOURCES = {achievement: f"achievement_{achievement}" for achievement in Achievement}
LABELS = {
    "start": "At the start",
    "regions": "Region places",
    "ships": "Ships",
    "contracts": "Contracts",
    "bonuses": "Other bonuses",
    "unpaid_wages": "Unpaid wages",
    **{source: f"{achievement.capitalize()} achievement" for achievement, source in ACHIEVEMENT_SOURCES.items()},
    "corrections": "Corrections",
}
SOURCES = tuple(source for source in LABELS if source != "corrections")  # of a game that only bots have touched
_SOURCE_OF = {Action.EXPORT: "contracts", Action.CONSOLIDATE: "unpaid_wages"}


def score_by_source(record: History) -> dict[str, tuple[int, ...]]:
    """The sources that count for any seat, each with its VP by seat."""
    seats = vp_sources(record)
    return {source: vp for source in LABELS if any(vp := tuple(own.get(source, 0) for own in seats))}


def vp_sources(record: History) -> list[dict[str, int]]:
    """By seat. Each adds up to the seat's final VP, and leaves out zeros. The opening's VP are its `start`."""
    end, scores = record.position, record.position.scores()
    sources = [Counter(start=vp) for vp in _earned(record.opening)]
    fixes = defaultdict(list)
    for fix in record.fixes:
        fixes[fix.before.turns_played].append(fix)
    _add_corrections(sources, fixes[record.opening.turns_played])
    afters = [*(played.before for played in record.turns[1:]), end]
    for played, after in zip(record.turns, afters, strict=False):
        if corrections := fixes.get(played.number):
            after = corrections[0].before
        # Reading the marker is slow, and it moves only when the board is filled.
        if played.turn.action != Action.CONSOLIDATE and (played.draw or after.draw_due):
            marker = after.table.marker
            if marker in SCORING_SPACES and marker != played.before.table.marker:
                _add_scoring(sources, after, SCORING_SPACES.index(marker) + 1)
        seat = played.before.seat_to_move
        if gain := _earned(after)[seat] - sources[seat].total():
            sources[seat][_SOURCE_OF.get(played.turn.action or Action.MARKET, "bonuses")] += gain
        if corrections:
            _add_corrections(sources, corrections)
    _add_scoring(sources, end, 3)
    for own, score in zip(sources, scores, strict=True):
        own["unpaid_wages"] += score.unpaid_wages
        own.update({ACHIEVEMENT_SOURCES[item.achievement]: item.vp for item in score.achievements})
    return [{source: own[source] for source in LABELS if own[source]} for own in sources]


def _earned(position: Position) -> Sequence[int]:
    """Without the final scoring."""
    return [score.earned for score in position.scores()] if position.winners else position.vp


def _add_corrections(sources: list[Counter[str]], fixes: Iterable[Fix]) -> None:
    for fix in fixes:
        for own, before, after in zip(sources, _earned(fix.before), _earned(fix.after), strict=True):
            own["corrections"] += after - before


def _add_scoring(sources: list[Counter[str]], position: Position, scoring: int) -> None:
    for region in position.region_scores(scoring):
        for own, standing in zip(sources, region.seats, strict=True):
            own["regions"] += standing.place_vp
            own["ships"] += standing.ship_vp
