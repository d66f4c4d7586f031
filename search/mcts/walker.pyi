from collections.abc import Mapping

from nippon.search.mcts.judge import Judge
from nippon.search.mcts.tree import Tree

class Walker:
    def __init__(
        self, tree: Tree, judge: Judge, tuning: Mapping[str, float], seed: int, shared: bool = ...
    ) -> None: ...
    @property
    def judge(self) -> Judge: ...
