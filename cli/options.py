"""Options that several commands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from nippon.engine import Components
    from nippon.search import Network

MAX_32_BITS = 2**32 - 1

GameArgument = Annotated[
    Path, typer.Argument(metavar="FILE", help="A record or a position's JSON; - for standard input.")
]
GameOption = Annotated[
    int | None, typer.Option("--game", metavar="N", min=1, help="The Nth game of a file that has several.")
]
ComponentsOption = Annotated[
    Path | None,
    typer.Option(
        "--components",
        metavar="FILE",
        help="A components file, your box's name, or stand-in-1; or set NIPPON_COMPONENTS.",
    ),
]
NetworkOption = Annotated[
    Path | None, typer.Option("--network", metavar="FILE", help="A network file; or set NIPPON_NETWORK.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
SeedOption = Annotated[
    int | None, typer.Option("--seed", metavar="S", min=0, max=MAX_32_BITS, help="Makes the chance repeatable.")
]
TimeOption = Annotated[
    int | None, typer.Option("--time", metavar="MS", min=1, help="Search each turn for so many milliseconds.")
]
IterationsOption = Annotated[
    int | None, typer.Option("--iterations", metavar="N", min=1, help="Search each turn for so many iterations.")
]
ThreadsOption = Annotated[int | None, typer.Option("--threads", metavar="T", min=1, help="Search on so many threads.")]
LevelOption = Annotated[
    int, typer.Option("--level", metavar="L", min=0, max=8, help="1 is the weakest; 0 is full strength.")
]
EloOption = Annotated[
    int | None, typer.Option("--elo", metavar="N", help="Play at this rating, from 500; the greedy bot is 1000.")
]
EvaluatorOption = Annotated[
    Literal["playout", "heuristic", "network"] | None,
    typer.Option("--evaluator", metavar="NAME", help="Judge positions by playout, heuristic or network."),
]
ServerOption = Annotated[
    str | None, typer.Option("--server", metavar="HOST:PORT", help="Ask this server, instead of searching here.")
]
TlsOption = Annotated[bool, typer.Option("--tls", help="Use TLS, and trust the usual public authorities.")]
TlsCaOption = Annotated[
    Path | None, typer.Option("--tls-ca", metavar="FILE", help="Use TLS, and trust this authority.")
]
TlsCertOption = Annotated[
    Path | None, typer.Option("--tls-cert", metavar="FILE", help="Your certificate, for mutual TLS.")
]
TlsKeyOption = Annotated[Path | None, typer.Option("--tls-key", metavar="FILE", help="Its private key.")]
TokenFileOption = Annotated[
    Path | None, typer.Option("--token-file", metavar="FILE", help="The server's token; or set NIPPON_TOKEN.")
]


def chosen_components(option: Path | None) -> Path | None:
    """What `--components` names, else the first entry of NIPPON_COMPONENTS, which is a list for `serve`.

    Where there is no such file, the name of one of the user's boxes stands for that box's file.
    """
    entries = filter(None, os.environ.get("NIPPON_COMPONENTS", "").split(os.pathsep))
    path = option or next(map(Path, entries), None)
    if path is None or len(path.parts) > 1 or str(path) == "-" or os.path.lexists(path):
        return path
    from nippon.engine.components.boxes import box_named

    box = box_named(str(path))
    return box.path if box and box.components.name == str(path) else path


def load_components(option: Path | None) -> "Components":
    """The set for a new game."""
    from nippon.engine import Components

    path = chosen_components(option)
    return Components.default() if path is None else Components.load(path)


def chosen_network(option: Path | None) -> Path | None:
    """What `--network` names, else NIPPON_NETWORK."""
    return option or (Path(named) if (named := os.environ.get("NIPPON_NETWORK")) else None)


def load_network(option: Path | None) -> "Network | None":
    if (path := chosen_network(option)) is None:
        return None
    from nippon.search import Network

    return Network.load(path)
