from nippon.engine.components.schema import Numbers

class Box:
    def __init__(self, numbers: Numbers, players: int) -> None: ...
