"""`nippon suggest`."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from nippon.cli import options

if TYPE_CHECKING:
    from nippon.engine import Fault, Position
    from nippon.v1.advisor_pb2 import SuggestResponse

_OPTION_OF_FIELD = {
    "time_ms": "--time",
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
    brief: Annotated[bool, typer.Option("--brief", help="Leave out the reasons.")] = False,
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
    """Rank the best turns, with their reasons.

    With no budget it searches for a second, or for the iterations of the level or the rating.

    \b
    Examples:
      nippon suggest game.txt
      nippon suggest game.txt --after 30
      nippon suggest game.txt --time 5000 --partial invest
      nippon suggest game.txt --only consolidate --only "mines red 2"
      nippon suggest game.txt --exclude market
      nippon suggest position.json --server localhost:50051 --json
    """
    from nippon.api.messages.games import position_of
    from nippon.cli.advisers import SearchInterrupted, ServerOptions, mention_fit, open_adviser
    from nippon.cli.files import load_game, source_name
    from nippon.engine.errors import FaultsError
    from nippon.search import Evaluator, Query, QueryError

    with open_adviser(ServerOptions(server, tls, tls_ca, tls_cert, tls_key, token_file), threads, network) as adviser:
        position = position_of(load_game(file, components, game, after))
        if not server:
            mention_fit(position, network)
        try:
            query = Query(
                position,
                time_ms=time,
                iterations=iterations,
                seed=seed,
                level=level,
                elo=elo,
                max_suggestions=top,
                evaluator=Evaluator(evaluator) if evaluator else None,
                partial_turn=partial,
                only_turns=tuple(only or ()),
                exclude_turns=tuple(exclude or ()),
            )
            response = adviser.suggest(query)
        except QueryError as error:
            raise FaultsError(_as_typed(fault, source_name(file)) for fault in error.faults) from error
        except SearchInterrupted as interruption:
            _print(position, interruption.response, json, brief)
            raise
    _print(position, response, json, brief)


def _as_typed(fault: "Fault", source: str) -> "Fault":
    """The fault under the name of its option, and not of its field in a query."""
    field = re.sub(r"\[.*", "", fault.path)
    return fault._replace(path=source if field in ("", "position") else _OPTION_OF_FIELD.get(field, f"--{field}"))


def _print(position: "Position", response: "SuggestResponse", json: bool, brief: bool) -> None:
    from nippon.cli.screen import complain, heading, say
    from nippon.cli.views.advice import ranking_view, reasons_view, sources_view, stats_view, warning_lines

    for warning in warning_lines(response):
        complain(warning)
    if json:
        from nippon.api import to_json

        print(to_json(response))
        return
    totals = ", ".join(str(score.total) for score in position.scores())
    say(heading(f"Seat {position.seat_to_move} to move. VP if the game ended now: {totals}."), "")
    say(
        ranking_view(response, position.seat_to_move),
        "",
        *([] if brief else [reasons_view(response), "", sources_view(response, position.seat_to_move), ""]),
        stats_view(response.stats),
    )
