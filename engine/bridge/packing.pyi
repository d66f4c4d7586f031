from nippon.engine.bridge.compiled_set import CompiledSet
from nippon.engine.bridge.cursor import Cursor
from nippon.engine.bridge.sheet import Sheet
from nippon.engine.components.schema import Numbers
from nippon.engine.table import Table

def pack(sheet: Sheet, compiled: CompiledSet, numbers: Numbers) -> Cursor: ...
def unpack(cursor: Cursor) -> Table: ...
