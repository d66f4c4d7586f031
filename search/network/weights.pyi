from typing import NamedTuple

class Array(NamedTuple):
    name: str
    kind: str
    shape: tuple[int, ...]
    one: int

class Format(NamedTuple):
    inputs: int
    traits: int
    sources: int
    widths: range
    head_width: int
    neighbours: int
    input_one: int
    activation_one: int
    activation_limit: int
    vp_per_output: int
    vp_per_odds: int
    most_log_sharpness: int

FORMAT: Format

def layout(width: int, version: int = ...) -> list[Array]: ...
def size_of(array: Array) -> int: ...

class Weights:
    def __init__(self, width: int, payload: bytes) -> None: ...
    @property
    def width(self) -> int: ...
    @property
    def knows_sources(self) -> bool: ...
