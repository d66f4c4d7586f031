from collections.abc import Iterable

from nippon.engine.stepping import Cursor
from nippon.search.network.inference import NetworkJudge

def promised_after(start: Cursor, steps: Iterable[int]) -> list[float]: ...
def expected_sources(judge: NetworkJudge, start: Cursor, steps: Iterable[int]) -> list[tuple[float, ...]]: ...
