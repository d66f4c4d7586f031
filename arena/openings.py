"""The chosen records and positions that games start from."""

import hashlib
from collections.abc import Sequence

from nippon.common.text import quoted
from nippon.engine import Components, NipponError, Record
from nippon.engine.records.writing import bare_text


class Openings:
    """Those with moves are kept as text, which travels to a worker far more cheaply than a position for each turn."""

    def __init__(self, records: Sequence[Record], players: int, components: Components) -> None:
        for number, record in enumerate(records, 1):
            check_opening(record, players, components, f"opening {number}")
        self._components = components
        texts = list(map(bare_text, records))
        self._fingerprint = hashlib.sha256("".join(texts).encode()).hexdigest()[:12]
        self._starts = [text if record.moves else record.opening for record, text in zip(records, texts, strict=True)]

    def __len__(self) -> int:
        return len(self._starts)

    def summary(self) -> dict[str, object] | None:
        return {"count": len(self), "fingerprint": self._fingerprint} if self else None

    def number(self, set_up: int) -> int:
        """Which opening a set-up has. Both count from 1."""
        return (set_up - 1) % len(self) + 1

    def start(self, set_up: int, seed: int) -> Record:
        """With a seat to move."""
        start = self._starts[self.number(set_up) - 1]
        record = Record.parse(start, self._components) if isinstance(start, str) else Record.from_position(start)
        return _drawn(record, seed)


def check_opening(record: Record, players: int, components: Components, name: str) -> None:
    position = record.position
    if position.players != players:
        raise NipponError(f"{name}: it has {position.players} players, but the tournament has {players}")
    if position.components != components:
        sets = (f"{quoted(each.name)} {each.fingerprint}" for each in (position.components, components))
        raise NipponError("{}: it has the components {}, but the tournament has {}".format(name, *sets))
    if _drawn(record, 0).position.finished:
        raise NipponError(f"{name}: this game is over; an opening is a game that goes on")


def _drawn(record: Record, seed: int) -> Record:
    return record.draw(record.position.random_draw(seed)) if record.position.draw_due else record
