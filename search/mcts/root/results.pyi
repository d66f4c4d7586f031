from nippon.search.mcts.root.dispatch import Root

class Finding:
    number: int
    visits: int
    win: tuple[float, ...]
    vp: tuple[float, ...]
    utility: float
    steps: list[int]
    step_count: int

def findings(root: Root, wanted: int, also: int = ...) -> list[Finding]: ...
def turns_found(root: Root) -> list[bytes]: ...
