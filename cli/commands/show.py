"""`nippon show`."""

from typing import TYPE_CHECKING, Annotated

import typer

from nippon.cli.options import ComponentsOption, GameArgument, GameOption, JsonOption

if TYPE_CHECKING:
    from nippon.engine import Position


def show(
    file: GameArgument,
    after: Annotated[int | None, typer.Option(metavar="N", min=0, help="Show a record's table after turn N.")] = None,
    game: GameOption = None,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out the factories, contracts and tracks.")] = False,
    score: Annotated[bool, typer.Option("--score", help="Add the score if the game ended now.")] = False,
    colour: Annotated[
        bool | None,
        typer.Option("--color/--no-color", "--colour/--no-colour", help="By default, a terminal gets colour."),
    ] = None,
    svg: Annotated[bool, typer.Option("--svg", help="Print a picture of the table.")] = False,
    json: JsonOption = False,
    components: ComponentsOption = None,
) -> None:
    """Draw the table.

    \b
    Examples:
      nippon show game.txt
      nippon show game.txt --after 30 --svg > table.svg
      nippon show game.txt --json > position.json
    """
    if svg and json:
        raise typer.BadParameter("give --svg or --json, not both")
    from nippon.cli.files import load_game
    from nippon.engine import Record

    loaded = load_game(file, components, game, after)
    position, names = (loaded.position, loaded.names) if isinstance(loaded, Record) else (loaded, ())
    if json:
        from nippon.api import position_to_json

        print(position_to_json(position))
    elif svg:
        from nippon.reports.board import board_svg

        print(board_svg(position, names), end="")
    else:
        _draw(position, names, brief, score, colour)


def _draw(position: "Position", names: tuple[str, ...], brief: bool, score: bool, colour: bool | None) -> None:
    from nippon.cli.screen import say
    from nippon.cli.views.scores import scores_view
    from nippon.cli.views.supply import supply_view
    from nippon.cli.views.table import table_view

    say(table_view(position, dict(enumerate(names))), colour=colour)
    if score or position.winners:
        say("", scores_view(position), colour=colour)
    if not brief:
        say("", supply_view(position), colour=colour)
