"""What is printed on the factories, the contracts and the tracks."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from nippon.cli.screen import FAINT, HEADING, columns, seat_style
from nippon.engine import Position, names
from nippon.engine.explain.words import effects_text, gains_text


def supply_view(position: Position) -> RenderableType:
    return Group(factories_view(position), "", contracts_view(position), "", tracks_view(position))


def factories_view(position: Position) -> RenderableType:
    numbers = position.components.numbers
    owners = {each.id: seat for seat, board in enumerate(position.table.players) for each in board.factories}

    def entry(factory: str) -> RenderableType:
        """In a grid of its own, so that a long bonus wraps clear of the names."""
        name, bonus = factory.ljust(7), effects_text(numbers.factories[factory], when_built="")
        grid = Table.grid(padding=(0, 1))
        if factory in owners:
            style = seat_style(owners[factory])
            grid.add_row(Text(name, style), Text(f"s{owners[factory]}: {bonus}", style))
        else:
            grid.add_row(Text(name), Text(bonus))
        return grid

    blocks: list[RenderableType] = []
    for number, level in sorted(numbers.levels.items()):
        tiles = "/".join(map(str, level.influence))
        facts = f"  knowledge {level.knowledge}; {level.coal} coal a run; 1/2/3 goods place a {tiles}"
        grid = columns(*[""] * len(level.products))
        for column in grid.columns:
            column.min_width = 37 if len(level.products) <= 2 else None
        by_product = [[each for each in names.FACTORIES if names.product_of(each) is p] for p in level.products]
        for factories in zip(*by_product, strict=True):
            grid.add_row(*map(entry, factories))
        blocks += [Text.assemble((f"Level {number} factories", HEADING), (facts, FAINT)), grid]
    return Group(*blocks)


def contracts_view(position: Position) -> RenderableType:
    numbers = position.components.numbers
    grid = columns("Contract", "Goods", "Pays")
    for number in names.CONTRACTS:
        contract = numbers.contract(number)
        grid.add_row(str(number), "+".join(map(str, contract.goods)), gains_text(contract))
    return grid


def tracks_view(position: Position) -> RenderableType:
    tracks = position.components.numbers.tracks
    grid = columns("Track", "Values from step 0, with their stars")
    grid.add_row("income", " ".join(map(str, tracks.income.values)))
    for name, track in (("coal", tracks.coal), ("knowledge", tracks.knowledge)):
        steps = zip(track.values, track.stars, strict=True)
        grid.add_row(name, " ".join(str(value) + f"*{stars}" * bool(stars) for value, stars in steps))
    return grid
