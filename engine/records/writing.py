"""A game as text, where nobody has written it yet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from nippon.engine.components import Components
from nippon.engine.names import Colour
from nippon.engine.position import Position
from nippon.engine.records.header import FROM_ANYWHERE, FROM_SET_UP, name_on
from nippon.engine.records.history import History
from nippon.engine.records.lines import DRAW, FIX, MAGIC, NOTE, RESULT, TURN, VERSION, Line
from nippon.engine.records.pieces import lines_of_opening
from nippon.engine.table.opening import opening_table


def bare_text(game: History) -> str:
    """The same for every record of the same game."""
    lines = [*new_header(game), *play_lines(game)]
    return "".join(f"{line.content}\n" for line in lines)


def _version_for(game: History) -> int:
    """The lowest that can hold it."""
    return FROM_SET_UP if game.first_draw and not game.fixes and _is_set_up(game.opening) else FROM_ANYWHERE


def new_header(game: History, newline: str = "\n") -> tuple[Line, ...]:
    opening = game.opening
    table = lines_of_opening(opening, is_set_up=_is_set_up(opening))
    rest = [f"players {opening.players}", components_line(opening.components), *table]
    version = Line.new(VERSION, f"{MAGIC} {_version_for(game)}", newline=newline)
    return version, *(Line.new(content.partition(" ")[0], content, newline=newline) for content in rest)


def components_line(components: Components) -> str:
    return f"components {components.name} {components.fingerprint}"


def with_names(header: Sequence[Line], names: Sequence[str], newline: str) -> tuple[Line, ...]:
    """A name that stays keeps its line, and new ones stand under the number of players."""
    lines = list(header)
    for seat, name in enumerate(names):
        content = f"name {seat} " + name.replace("#", "\\#")
        named = {name_on(line)[0]: index for index, line in enumerate(lines) if line.kind == "name"}
        if seat not in named and name:
            above = max(index for index, line in enumerate(lines) if line.kind in ("players", "name"))
            lines.insert(above + 1, Line.new("name", content, newline=newline))
        elif seat in named and name != name_on(old := lines[named[seat]])[1]:
            new = old.saying(content) if name else old.saying("")._replace(kind=NOTE)
            lines[named[seat] : named[seat] + 1] = [new] if name or old.is_commented else []
    return tuple(lines)


def play_lines(game: History) -> Iterator[Line]:
    fixes = defaultdict(list)
    for fix in game.fixes:
        fixes[fix.before.turns_played, bool(fix.before.draw_due)].append(Line.new(FIX, f"fix {fix.change}"))

    def after(number: int, draw: Sequence[Colour]) -> list[Line]:
        return [*fixes[number, True], *([Line.new(DRAW, draw_line(draw))] if draw else []), *fixes[number, False]]

    yield from after(game.opening.turns_played, game.first_draw)
    for played in game.turns:
        yield Line.new(TURN, str(played.turn), played.comment)
        yield from after(played.number, played.draw)
    if game.position.finished:
        yield Line.new(RESULT, result_line(game.position))


def draw_line(draw: Iterable[Colour]) -> str:
    return " ".join([DRAW, *draw])


def result_line(position: Position) -> str:
    return " ".join([RESULT, *map(str, position.vp)])


def _is_set_up(opening: Position) -> bool:
    table, numbers = opening.table, opening.components.numbers
    cities = [[slot.product for slot in city] for city in table.cities]
    untouched = table == opening_table(numbers, opening.players, cities, table.rewards)
    return untouched and all(sum(piles) == numbers.rewards_left(opening.players) for piles in table.rewards)
