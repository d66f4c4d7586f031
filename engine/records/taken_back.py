"""Lines that were taken back. They stay where they stood, as comments, until play enters or passes them."""

from collections.abc import Iterable, Iterator, Sequence

from nippon.engine.records.lines import DRAW, NOTE, RESULT, TURN, Line, prefixed


def end_of_play(lines: Sequence[Line]) -> int:
    """Where the next move goes, at the earliest."""
    in_force = (index for index in reversed(range(len(lines))) if lines[index].before and lines[index].kind != RESULT)
    return next(in_force, -1) + 1


def taken_back(lines: Sequence[Line]) -> Iterator[Line]:
    """A turn that was never entered again goes on waiting: the one in its place came of a slip that is now undone."""
    waiting = {line.waits_after for line in lines if line.kind == TURN}
    for line in lines:
        if not line.before:
            yield line
        elif line.kind == RESULT or (line.kind == TURN and line.turns_before in waiting):
            yield from _retired(line)
        else:
            yield line._replace(waits_after=line.turns_before, before=None)


def forgotten(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        yield from [line] if line.waits_after is None else _retired(line)


def _retired(line: Line) -> list[Line]:
    """What is left of a line that will not come back: a plain comment, unless it is only a move."""
    is_only_a_move = line.kind in (TURN, DRAW, RESULT) and not line.is_commented
    return [] if is_only_a_move else [Line(prefixed(line.text, "# taken back: "), NOTE)]


def placed(new: Line, ahead: Sequence[Line], *, passing: bool) -> list[Line]:
    """The lines after the play, with a new move above the first that still waits. It may be one of them."""
    now = new.turns_before
    lines: list[Line] = []
    place = None
    for line in ahead:
        is_it = (line.waits_after, line.text) == (now, new.text)
        is_passed = line.waits_after is not None and passing and _passes(new, line)
        if place is None and (is_it or (line.waits_after is not None and not is_passed)):
            place = len(lines)
        if not is_it:
            lines += _retired(line) if is_passed or line.kind == RESULT else [line]
    lines.insert(len(lines) if place is None else place, new)
    return lines


def _passes(new: Line, line: Line) -> bool:
    if line.turns_before != new.turns_before:
        return line.turns_before < new.turns_before
    return new.kind == TURN or line.kind == new.kind == DRAW or line.content == new.content
