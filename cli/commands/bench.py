"""`nippon bench`."""

from typing import Annotated

import typer

from nippon.cli.options import ComponentsOption, JsonOption, NetworkOption, load_components, load_network


def bench(
    time_ms: Annotated[int, typer.Option("--time", metavar="MS", min=1, help="Measure each figure for so long.")] = 500,
    as_json: JsonOption = False,
    components: ComponentsOption = None,
    network: NetworkOption = None,
) -> None:
    """Measure the engine's and the search's speed.

    One thread, from the opening. The signature is a checksum of a fixed search, so it changes when the search's
    behaviour does, and not with its speed.

    \b
    Examples:
      nippon bench
      nippon bench --time 2000 --json
    """
    import json
    from dataclasses import asdict

    from nippon.cli.screen import columns, say, waiting
    from nippon.search.bench import measure

    component_set, weights = load_components(components), load_network(network)
    with waiting("Measuring"):
        speeds = {players: asdict(measure(players, time_ms / 1000, component_set, weights)) for players in (2, 4)}
    if as_json:
        print(json.dumps({"players": speeds}, indent=2))
        return
    table = columns("", *(f"{players} players" for players in speeds), right=1)
    for key, label in (
        ("playout_turns_per_second", "Random turns a second"),
        ("playout_iterations_per_second", "Iterations a second, random playouts"),
        ("iterations_per_second", "Iterations a second, default search"),
        ("signature", "Signature"),
    ):
        table.add_row(label, *(f"{figures[key]:,}" for figures in speeds.values()))
    say(table)
