from nippon.search.mcts.root.dispatch import Root

class Finding:
    plan: int
    idea: int | None
    visits: int
    win: tuple[float, ...]
    vp: tuple[float, ...]
    win_error: float
    lead_error: float
    time_cost: float
    steps: list[int]

def findings(root: Root, wanted: int) -> list[Finding]: ...
def turns_found(root: Root) -> dict[bytes, int]: ...
