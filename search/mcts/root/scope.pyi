from collections.abc import Sequence

from nippon.engine.stepping import CompiledSet, Cursor

class Scope:
    def __init__(
        self,
        root: Cursor,
        beginnings: Sequence[Sequence[int]] = ...,
        banned: Sequence[Sequence[int]] = ...,
        excluded: Sequence[Cursor] = ...,
        unpruned: bool = ...,
    ) -> None: ...
    @property
    def compiled(self) -> CompiledSet: ...
    @property
    def beginning_count(self) -> int: ...
    @property
    def own_turns_left(self) -> int: ...
