from nippon.engine.components.schema import Numbers

class CompiledSet:
    def __init__(self, numbers: Numbers, players: int) -> None: ...
