from nippon.engine.bridge.compiled_set import CompiledSet
from nippon.engine.bridge.sheet import Sheet
from nippon.engine.components.schema import Numbers

MAX_AMOUNT: int

def check_sheet(sheet: Sheet, compiled: CompiledSet, numbers: Numbers) -> None: ...
