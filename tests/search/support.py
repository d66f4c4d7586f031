from pathlib import Path

from nippon.engine import Record


def saved_position(name):
    return Record.load(Path(__file__).with_name("positions") / f"{name}.txt").position


def lead(suggestion, seat):
    return suggestion.expected_vp[seat] - max(vp for other, vp in enumerate(suggestion.expected_vp) if other != seat)
