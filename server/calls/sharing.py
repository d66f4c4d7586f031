"""Fair shares: first among callers, and then among a caller's tables. So more tables gain a caller nothing."""

from collections import Counter, deque
from collections.abc import Mapping
from typing import Generic, Protocol, TypeVar


class Sharer(Protocol):
    caller: str
    table: str


S = TypeVar("S", bound=Sharer)


class Turns(Generic[S]):
    """A queue in which callers take turns, and so do each one's tables."""

    def __init__(self) -> None:
        self._callers: dict[str, dict[str, deque[S]]] = {}  # the next is the first, at each level
        self.waiting = 0

    def add(self, item: S) -> None:
        self._callers.setdefault(item.caller, {}).setdefault(item.table, deque()).append(item)
        self.waiting += 1

    def remove(self, item: S) -> bool:
        """Whether it was still waiting. Its caller and its table have had their turn."""
        if item not in self._callers.get(item.caller, {}).get(item.table, ()):
            return False
        tables = self._callers.pop(item.caller)
        items = tables.pop(item.table)
        items.remove(item)
        self.waiting -= 1
        if items:
            tables[item.table] = items
        if tables:
            self._callers[item.caller] = tables
        return True

    def take(self) -> S:
        tables = next(iter(self._callers.values()))
        self.remove(item := next(iter(tables.values()))[0])
        return item


def over_its_share(held: Mapping[S, int], newcomer: Sharer, wanted: int) -> S | None:
    """Who makes room: the newest of whoever holds the most, if that one would still hold more than the newcomer."""
    for level in ("caller", "table"):
        totals = _totals(held, level)
        for name, total in totals.most_common(1):
            own = {each: amount for each, amount in held.items() if getattr(each, level) == name}
            busiest = _totals(own, "table").most_common(1)[0][0]
            newest = next(each for each in reversed(own) if each.table == busiest)
            if total - own[newest] > totals[getattr(newcomer, level)] + wanted:
                return newest
        held = {each: amount for each, amount in held.items() if each.caller == newcomer.caller}
    return None


def _totals(held: Mapping[S, int], level: str) -> Counter[str]:
    totals: Counter[str] = Counter()
    for each, amount in held.items():
        totals[getattr(each, level)] += amount
    return totals
