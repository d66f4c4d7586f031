from nippon.engine.bridge.cursor import Cursor
from nippon.engine.components import Components
from nippon.engine.errors import Fault

def doubts(cursor: Cursor, components: Components, typed_marker: int | None) -> list[Fault]: ...
