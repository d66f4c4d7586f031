from nippon.engine.stepping import CompiledSet, Cursor
from nippon.search.mcts.judge import Judge

INPUT_COUNT: int
TRAIT_COUNT: int
HEAD_UNITS: int
MOST_UNITS: int

def layout(width: int) -> list[tuple[str, str, tuple[int, ...]]]: ...

class Weights:
    def __init__(self, width: int, payload: bytes) -> None: ...
    @property
    def width(self) -> int: ...

class NetworkJudge(Judge):
    def __init__(self, compiled: CompiledSet, weights: Weights, portable: bool = ...) -> None: ...
    def outcome(self, cursor: Cursor) -> tuple[list[float], list[float], dict[int, float]]: ...
