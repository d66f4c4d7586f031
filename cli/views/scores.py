"""Scorings and final scores, broken down."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from nippon.cli.screen import HEADING, columns, seat_name
from nippon.engine import Position, names
from nippon.engine.explain.words import PLACES
from nippon.engine.table.scores import RegionScore, Standing


def scoring_view(regions: Sequence[RegionScore]) -> RenderableType:
    """Each seat's influence and place, and its VP for the place and for ships."""
    grid = columns("Region", "Foreign", *map(seat_name, range(len(regions[0].seats))))
    for region in regions:
        grid.add_row(str(region.region), str(region.foreign), *map(_standing, region.seats))
    return grid


def _standing(standing: Standing) -> str:
    place = [f"{standing.influence}, {PLACES[standing.place - 1]}: {standing.place_vp} VP"] if standing.place else []
    return "\n".join(place + [f"ships: {standing.ship_vp} VP"] * bool(standing.ship_vp)) or "-"


def scores_view(position: Position) -> RenderableType:
    scores, title = position.scores(), "Final score" if position.winners else "If it ended now"
    grid = columns(title, *map(seat_name, range(len(scores))), right=1)
    grid.add_row("Earned in play", *(str(score.earned) for score in scores))
    for index, region in enumerate(names.REGIONS):
        grid.add_row(f"Region {region}", *(str(score.regions[index]) for score in scores))
    grid.add_row("Unpaid wages", *(str(score.unpaid_wages) for score in scores))
    for index, achievement in enumerate(names.ACHIEVEMENTS):
        paid = [score.achievements[index] for score in scores]
        grid.add_row(achievement.capitalize(), *(f"{each.units} x{each.multiplier} = {each.vp:2}" for each in paid))
    grid.add_row(Text("Total", HEADING), *(Text(str(score.total), HEADING) for score in scores))
    return grid
