"""`nippon suggest`."""

import functools
import re
from typing import TYPE_CHECKING, Annotated

import typer

from nippon.cli import options

if TYPE_CHECKING:
    from nippon.engine import Fault, Position
    from nippon.engine.people import People
    from nippon.v1.advisor_pb2 import SuggestResponse

_OPTION_OF_FIELD = {
    "time_ms": "--time",
    "clock_ms": "--clock",
    "increment_ms": "--increment",
    "variety_vp": "--variety",
    "max_suggestions": "--top",
    "partial_turn": "--partial",
    "only_turns": "--only",
    "exclude_turns": "--exclude",
}


def suggest(
    file: options.GameArgument,
    after: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Advise on a record's table after turn N.")
    ] = None,
    game: options.GameOption = None,
    time: options.TimeOption = None,
    iterations: options.IterationsOption = None,
    clock: Annotated[
        int | None,
        typer.Option(metavar="MS", min=0, help="The time left for the game, to take a share of."),
    ] = None,
    increment: Annotated[int, typer.Option(metavar="MS", min=0, help="What the clock gains after each turn.")] = 0,
    variety: Annotated[
        float, typer.Option(metavar="VP", min=0, help="Put first any turn that is within so many VP of the best.")
    ] = 0,
    seed: options.SeedOption = None,
    threads: options.ThreadsOption = None,
    level: options.LevelOption = 0,
    elo: options.EloOption = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="The most turns to list.")] = 5,
    partial: Annotated[str | None, typer.Option(metavar="TURN", help="Finish this turn.")] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="TURN", help="Just this turn, or all that begin so; repeat it.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="TURN", help="Not this turn, or none that begins so; repeat it.")
    ] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out the reason and the other turns' words.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Add each turn's reason, effects and variants, and the VP by source.")
    ] = False,
    json: options.JsonOption = False,
    evaluator: options.EvaluatorOption = None,
    network: options.NetworkOption = None,
    components: options.ComponentsOption = None,
    server: options.ServerOption = None,
    tls: options.TlsOption = False,
    tls_ca: options.TlsCaOption = None,
    tls_cert: options.TlsCertOption = None,
    tls_key: options.TlsKeyOption = None,
    token_file: options.TokenFileOption = None,
) -> None:
    """Say which turn to play and why, and what the other ideas are worth.

    With no budget it searches for a second, or for the iterations of the level or the rating.

    \b
    Examples:
      nippon suggest game.txt
      nippon suggest game.txt --after 30 --explain
      nippon suggest game.txt --time 5000 --partial invest
      nippon suggest game.txt --only consolidate --only "mines red 2"
      nippon suggest game.txt --exclude market
      nippon suggest position.json --server localhost:50051 --json
    """
    from nippon.api.messages.games import position_of
    from nippon.cli.advisers import SearchInterrupted, ServerOptions, mention_fit, open_adviser
    from nippon.cli.files import load_game, source_name
    from nippon.engine import Record
    from nippon.engine.errors import FaultsError
    from nippon.engine.people import People
    from nippon.search import Evaluator, Query, QueryError

    if brief and explain:
        raise typer.BadParameter("give it or --explain, not both", param_hint="--brief")
    with open_adviser(ServerOptions(server, tls, tls_ca, tls_cert, tls_key, token_file), threads, network) as adviser:
        loaded = load_game(file, components, game, after)
        position, names = position_of(loaded), loaded.names if isinstance(loaded, Record) else ()
        show = functools.partial(
            _print, position, People.of(names, usual_you=position.seat_to_move), json, brief, explain
        )
        if not server:
            mention_fit(position.components, position.players, network)
        try:
            query = Query(
                position,
                time_ms=time,
                iterations=iterations,
                clock_ms=clock,
                increment_ms=increment,
                variety_vp=variety,
                seed=seed,
                level=level,
                elo=elo,
                max_suggestions=top,
                evaluator=Evaluator(evaluator) if evaluator else None,
                partial_turn=partial,
                only_turns=tuple(only or ()),
                exclude_turns=tuple(exclude or ()),
            )
            response = adviser.suggest(query, names)
        except QueryError as error:
            raise FaultsError(_as_typed(fault, source_name(file)) for fault in error.faults) from error
        except SearchInterrupted as interruption:
            show(interruption.response)
            raise
    show(response)


def _as_typed(fault: "Fault", source: str) -> "Fault":
    """The fault under the name of its option, and not of its field in a query."""
    field = re.sub(r"\[.*", "", fault.path)
    return fault._replace(path=source if field in ("", "position") else _OPTION_OF_FIELD.get(field, f"--{field}"))


def _print(
    position: "Position", people: "People", json: bool, brief: bool, explain: bool, response: "SuggestResponse"
) -> None:
    from nippon.cli.screen import complain, say
    from nippon.cli.views.advice import AdviceView, warning_lines

    for warning in warning_lines(response):
        complain(warning)
    if json:
        from nippon.api import to_json

        print(to_json(response))
        return
    view = AdviceView(response, position, people)
    say(view.whole() if explain else view.brief() if brief else view.short())
