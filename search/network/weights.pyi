from typing import NamedTuple

class Array(NamedTuple):
    name: str
    kind: str
    shape: tuple[int, ...]
    one: int

class Format(NamedTuple):
    inputs: int
    traits: int
    widths: range
    head_width: int
    input_one: int
    activation_one: int
    activation_limit: int
    vp_per_output: int
    vp_per_odds: int
    most_log_sharpness: int

FORMAT: Format

def layout(width: int) -> list[Array]: ...

class Weights:
    def __init__(self, width: int, payload: bytes) -> None: ...
    @property
    def width(self) -> int: ...
