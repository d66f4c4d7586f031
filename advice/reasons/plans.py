"""The turn that a turn prepares."""

from nippon.advice.reasons.aftermath import Aftermath
from nippon.common.text import counted, listed
from nippon.engine import Action, Turn, names
from nippon.engine.turns.turn import parts_of

_PAID_IN_YEN = {Action.KNOWLEDGE, Action.MINES, Action.INVEST, Action.MACHINERY, Action.SHIPS, Action.TRAINS}
_PREPARES = {
    Action.KNOWLEDGE: {Action.INVEST},
    Action.MINES: {Action.CONSOLIDATE},
    Action.INVEST: {Action.PRODUCE, Action.MACHINERY},
    Action.MACHINERY: {Action.PRODUCE},
    Action.PRODUCE: {Action.EXPORT, Action.MARKET},
    Action.EXPORT: {Action.CONSOLIDATE, *_PAID_IN_YEN},
    Action.CONSOLIDATE: {Action.PRODUCE, *_PAID_IN_YEN},
}
_STEPS = {Action.KNOWLEDGE: "knowledge step", Action.MINES: "coal step", Action.MACHINERY: "machine step"}


def plan(own: Aftermath) -> str:
    """A sentence, if the search expects a next turn that uses what this one gets."""
    if own.turn.action and own.follow_up and own.follow_up.turn.action in _PREPARES.get(own.turn.action, ()):
        return f"The plan is to {deed(own.follow_up.turn)} next."
    return ""


def deed(turn: Turn) -> str:
    """A main move in a few words."""
    match turn.action:
        case Action.KNOWLEDGE | Action.MINES | Action.MACHINERY:
            return f"buy {counted(parts_of(turn), _STEPS[turn.action])}"
        case Action.SHIPS | Action.TRAINS:
            return f"build {counted(parts_of(turn), turn.action.removesuffix('s'))}"
        case Action.INVEST:
            return f"build a {names.product_of(turn.factory or '')} factory"
        case Action.PRODUCE:
            return f"produce {listed(turn.products, 'and')}"
        case Action.EXPORT:
            return f"fulfil {counted(parts_of(turn), 'contract')}"
        case Action.MARKET:
            return f"go to market in region {turn.placements[0].city[0]}"
        case _:
            return "consolidate"
