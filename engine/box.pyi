from nippon.engine.schema import Numbers

class Box:
    def __init__(self, numbers: Numbers, players: int) -> None: ...
