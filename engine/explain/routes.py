"""The ways from a turn's beginning to a piece that a player points at, before having chosen an action or a worker."""

from collections.abc import Callable, Iterator

from nippon.engine import names
from nippon.engine.explain.obstacles import Obstacle, obstacles
from nippon.engine.explain.options import Option, options
from nippon.engine.explain.targets import TRACK_OF, Target, TargetKind
from nippon.engine.explain.words import actions_on
from nippon.engine.names import Action
from nippon.engine.position import Position
from nippon.engine.turns.turn import Turn

Route = tuple[Option, ...]
_BEGINS_WITH = {
    TargetKind.SPARE_MACHINES: (Action.MACHINERY,),
    TargetKind.REGION: (Action.SHIPS, Action.TRAINS),
    TargetKind.CONTRACT: (Action.EXPORT,),
    TargetKind.CITY_SLOT: (Action.MARKET,),
    TargetKind.REWARD: (Action.CONSOLIDATE,),
}


def routes(position: Position, partial: Turn, goal: Target) -> tuple[list[Route], list[Obstacle]]:
    """Each legal run of an action, a worker and `goal`, and what stands in the way of the actions that have none.

    A city's slot is reached with a tile of any value.
    """
    actions = _actions_for(goal, position)

    def is_goal(target: Target) -> bool:
        return all(getattr(goal, name) in (None, getattr(target, name)) for name in Target.__slots__)

    def is_on_the_way(target: Target) -> bool:
        is_a_worker = target.kind is TargetKind.WORKER and goal.kind is not TargetKind.WORKER
        return is_a_worker or target.action in actions

    if partial.action not in (None, *actions):
        return [], []
    found = list(_search(position, partial, (), is_goal, is_on_the_way))
    barred = dict.fromkeys(each for each in found if isinstance(each, Obstacle))
    return [each for each in found if not isinstance(each, Obstacle)], list(barred)


def _actions_for(goal: Target, position: Position) -> tuple[Action, ...]:
    match goal:
        case Target(kind=TargetKind.WORKER, slot=int(slot)) if slot in range(names.WORKER_SLOTS):
            return actions_on(slot)
        case Target(kind=TargetKind.TRACK):
            return tuple(action for action, track in TRACK_OF.items() if track == goal.track)
        case Target(kind=TargetKind.FACTORY):
            is_on_offer = goal.factory in position.factories_on_offer
            return (Action.INVEST,) if is_on_offer else (Action.PRODUCE, Action.MACHINERY)
    return _BEGINS_WITH.get(goal.kind, ())


def _search(
    position: Position, partial: Turn, so_far: Route, is_goal: Callable[[Target], bool], leads: Callable[[Target], bool]
) -> Iterator[Route | Obstacle]:
    for option in options(position, partial):
        if is_goal(option.target):
            yield (*so_far, option)
        elif leads(option.target):
            yield from _search(position, option.turn, (*so_far, option), is_goal, leads)
    yield from (each for each in obstacles(position, partial) if is_goal(each.target) or leads(each.target))
