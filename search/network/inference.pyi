from nippon.engine.stepping import CompiledSet, Cursor
from nippon.search.mcts.judge import Judge
from nippon.search.network.weights import Weights

KERNELS: tuple[str, ...]

class NetworkJudge(Judge):
    def __init__(
        self,
        compiled: CompiledSet,
        weights: Weights,
        kernels: str = ...,
        more_vp_per_turn: float = ...,
        sharper: float = ...,
    ) -> None: ...
    def outcome(self, cursor: Cursor) -> tuple[list[float], list[float], dict[int, float]]: ...
