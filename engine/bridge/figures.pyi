from nippon.engine.bridge.cursor import Cursor

_Standing = tuple[int, int, bool]  # influence, place (0 for unranked), and whether it is shared

class Figures:
    yen: int
    coal: int
    blueprints: int
    wild_goods: int
    vp: int
    spare_machines: int
    yen_income: int
    kept_coal: int
    wage_bill: int
    best_multiplier: int
    goods: tuple[int, ...]  # by product
    machines: tuple[int, ...]  # by product
    steps: tuple[int, ...]  # by track
    def __init__(self, cursor: Cursor, seat: int) -> None: ...
    def achievement(self, index: int) -> tuple[int, int]: ...  # its units and its multiplier
    def triggered(self, action: int) -> dict[str, int]: ...  # what its factories pay for an action of one part
    def standings(self) -> tuple[tuple[_Standing, ...], ...]: ...  # by region and seat

def vp_if_ended(cursor: Cursor) -> tuple[int, ...]: ...

# The marker (6 in all of the last laps), the final turns left, and the sizes of the slots and of the rows.
def clock(cursor: Cursor) -> tuple[int, int, tuple[int, ...], tuple[int, ...]]: ...
