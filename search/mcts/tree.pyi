from collections.abc import Mapping, Sequence

from nippon.engine.stepping import Cursor
from nippon.search.mcts.judge import Judge
from nippon.search.mcts.stop import StopFlag

class Tree:
    def __init__(self, size_in_bytes: int) -> None: ...
    @property
    def capacity(self) -> int: ...
    @property
    def used(self) -> int: ...
    @property
    def iterations(self) -> int: ...
    @property
    def depth(self) -> int: ...
    @property
    def one_turn(self) -> bool: ...
    @property
    def solved(self) -> bool: ...
    @property
    def visit_worth(self) -> float: ...
    def start(
        self,
        root: Cursor,
        judge: Judge,
        tuning: Mapping[str, float],
        seed: int,
        beginnings: Sequence[Sequence[int]] = ...,
        excluded: Sequence[Cursor] = ...,
        unpruned: bool = ...,
        one_turn: bool = ...,
    ) -> None: ...
    def run(self, iterations: int, seconds: float, stop: StopFlag) -> None: ...
