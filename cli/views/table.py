"""The table in 80 columns. Colour only repeats what the words say."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest

from rich.console import Group, RenderableType
from rich.text import Text

from nippon.cli.screen import FAINT, HEADING, columns, seat_name, seat_style, workers_text
from nippon.common.text import printable
from nippon.engine import CitySlot, Position, names
from nippon.engine.explain.clock import next_scoring, status_text
from nippon.engine.explain.words import PLACES, actions_on, gains_text
from nippon.engine.table.scores import Standing


def table_view(position: Position, roles: Mapping[int, str] | None = None) -> RenderableType:
    """All but what is printed on factories and contracts. `roles` says who sits at a seat."""
    status = Text(status_text(position), HEADING)
    return Group(status, "", _workers_and_rewards(position), "", _map(position), "", _players(position, roles or {}))


def _workers_and_rewards(position: Position) -> RenderableType:
    table = position.table
    slots = [(", ".join(actions_on(index)), workers_text(workers)) for index, workers in enumerate(table.slots)]
    rewards = [
        f"x{multiplier:<7}{yen:4}{coal:5}{blueprints:11}"
        for multiplier, (yen, coal, blueprints) in zip(names.MULTIPLIERS, table.rewards, strict=True)
    ]
    grid = columns("Actions", "Workers".ljust(24), "Rewards   yen coal blueprints")
    for slot, reward in zip_longest(slots, [*rewards, f"extra x2 tiles: {table.extra_tiles}"]):
        grid.add_row(*slot, reward)
    waiting = columns("", "")
    rows = [workers_text(row) for row in table.rows if row]
    pairs = Text("\n").join(Text("  |  ").join(rows[first : first + 2]) for first in range(0, len(rows), 2))
    waiting.add_row("rows to come".ljust(18), pairs or "none")
    waiting.add_row("bag", ", ".join(f"{count} {colour}" for colour, count in position.bag.items() if count) or "empty")
    return Group(grid, waiting)


def _map(position: Position) -> RenderableType:
    table, numbers = position.table, position.components.numbers
    setting = numbers.for_players(position.players)
    grid = columns(*[""] * (2 + names.CITY_SLOTS))
    for index, (name, city) in enumerate(zip(names.CITIES, table.cities, strict=True)):
        region = index // 2
        built = sum(board.ships[region] + board.trains[region] for board in table.players)
        title = Text.assemble((f"Region {region + 1}", HEADING), f": {gains_text(numbers.regions.bonus[region])}")
        spaces = Text(f"  transport {built} of {setting.transport_spaces}", FAINT)
        grid.add_row(spaces if index % 2 else title, Text(name, HEADING), *map(_slot, city, numbers.cities.foreign))
    key = f" (2) is foreign influence; 3:s0 is a 3 of seat 0. {setting.tiles_per_city} tiles fit in a city."
    return Group(Text.assemble(("Map", HEADING), " ", (key, FAINT)), grid)


def _slot(slot: CitySlot, foreign: int) -> Text:
    if slot.tile is None:
        return Text.assemble(f"{slot.product:5} ", (f"({foreign}) ", FAINT))
    return Text(f"{slot.product:5} {slot.tile.value}:s{slot.tile.seat}", seat_style(slot.tile.seat))


def _players(position: Position, roles: Mapping[int, str]) -> RenderableType:
    seats = range(position.players)
    mover = None if position.winners else position.seat_to_move
    who = [printable(roles.get(seat, "")) for seat in seats]
    headings = [seat_name(seat, f" {who[seat]}".rstrip() + " *" * (seat == mover)) for seat in seats]
    grid = columns("", *headings)
    grid.columns[0].no_wrap = True
    boards = [dict(_board(position, seat)) for seat in seats]
    for label in boards[0]:
        if any(board[label] for board in boards):
            grid.add_row(label, *(board[label] or "-" for board in boards))
    key = ["Tracks: value at step/top."]
    key += ["end: VP if the game ended now."] * (not position.winners)
    if any(slot.tile for city in position.table.cities for slot in city):
        key += ["\nRegion (foreign influence): a seat's influence, place and VP at a scoring."]
    return Group(grid, Text(" ".join(key), FAINT))


def _board(position: Position, seat: int) -> Iterable[tuple[str, str | Text]]:
    board, outlook = position.table.players[seat], position.outlook(seat)
    numbers, final = position.components.numbers, position.scores()[seat].total
    yield "VP", str(board.vp) if position.winners else f"{board.vp} (end: {final})"
    yield "Yen", str(board.yen)
    yield "Coal, blueprints", f"{board.coal}, {board.blueprints}"
    worth = (outlook.yen_income, outlook.coal_income, outlook.knowledge)
    for label, track, value in zip(("Income", "Coal income", "Knowledge"), names.TRACKS, worth, strict=True):
        yield label, Text.assemble(str(value), (f" at {board.step(track)}/{numbers.track_top(track)}", FAINT))
    yield "Workers", workers_text(board.workers)
    reward = f"x{outlook.best_multiplier}" if outlook.best_multiplier else "none"
    yield "Wages, reward", f"{outlook.wage_bill}, {reward}"
    factories = [f"{each.id:7} {each.goods}" + f" +{each.machine}" * bool(each.machine) for each in board.factories]
    yield "Factory, goods", "\n".join(factories)
    yield "Wild goods", str(board.wild_goods or "")
    yield "Spare machines", str(board.spare_machines or "")
    yield "Contracts done", _spaced(board.contracts_fulfilled)
    yield "Achievements", "\n".join(f"{cover.achievement} x{cover.multiplier}" for cover in board.achievements)
    yield "Tiles in hand", _spaced(outlook.tiles_in_hand)
    for label, pieces in (("Ships in", board.ships), ("Trains in", board.trains)):
        yield label, _spaced(region for region, count in enumerate(pieces, 1) for _ in range(count))
    for region in position.region_scores(next_scoring(position).number):
        yield f"Region {region.region} ({region.foreign})", _standing(region.seats[seat])


def _standing(standing: Standing) -> str:
    return f"{standing.influence} {PLACES[standing.place - 1]} {standing.vp} VP" if standing.place else ""


def _spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))
