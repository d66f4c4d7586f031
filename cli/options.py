"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from nippon.engine import Components
    from nippon.search import Network

ComponentsOption = Annotated[
    Path | None, typer.Option("--components", metavar="FILE", help="A components file, instead of the shipped set.")
]
NetworkOption = Annotated[
    Path | None, typer.Option("--network", metavar="FILE", help="A network file, instead of the shipped one.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def load_components(path: Path | None) -> "Components":
    from nippon.engine import Components

    return Components.default() if path is None else Components.load(path)


def load_network(path: Path | None) -> "Network | None":
    from nippon.search import Network

    return None if path is None else Network.load(path)
