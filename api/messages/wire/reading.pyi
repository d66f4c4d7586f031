from nippon.engine.bridge.sheet import Sheet
from nippon.engine.errors import Fault

def read_position(data: bytes) -> tuple[Sheet, list[Fault]]: ...
