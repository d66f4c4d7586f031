"""`nippon new`."""

from typing import Annotated

import typer

from nippon.cli.options import ComponentsOption, SeedOption, load_components


def new(
    players: Annotated[int, typer.Option(metavar="N", min=2, max=4, help="The number of seats.")] = 2,
    seed: SeedOption = None,
    components: ComponentsOption = None,
) -> None:
    """Print a random set-up, as a record's beginning.

    \b
    Examples:
      nippon new --players 3 --seed 7 > game.txt
    """
    from nippon.cli.files import keep_set
    from nippon.engine import Record

    keep_set(box := load_components(components))
    print(Record.new(players, seed, box), end="")
