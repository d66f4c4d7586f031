"""`nippon replay`."""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nippon.cli.options import ComponentsOption, JsonOption, chosen_components

if TYPE_CHECKING:
    from nippon.engine import Position, Record


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Records or positions; - for standard input.")],
    as_json: JsonOption = False,
    components: ComponentsOption = None,
) -> None:
    """Check records against the rules.

    Prints a line for each file, and exits with 1 if any has a fault.

    \b
    Examples:
      nippon replay game.txt
      nippon replay --json results/games/*.txt
    """
    from nippon.cli.files import load_game, source_name
    from nippon.cli.screen import complain
    from nippon.engine import Components, NipponError, Record, RecordError

    load, all_ok = cache(Components.load), True
    if box := chosen_components(components):
        load(box)  # its faults are told once, and not for each file
    for file in files:
        try:
            game = load_game(file, components, load)
        except NipponError as error:
            all_ok = False
            line, reason = (error.line, error.reason) if isinstance(error, RecordError) else (None, str(error))
            if as_json:
                print(json.dumps({"file": str(file), "ok": False, "line": line, "error": reason}), flush=True)
            complain(error)
        else:
            position = game.position if isinstance(game, Record) else game
            outcome = {"file": str(file), "ok": True, "finished": position.finished, "vp": position.vp}
            print(json.dumps(outcome) if as_json else f"{source_name(file)}: {_summary(game, position)}", flush=True)
    if not all_ok:
        raise typer.Exit(1)


def _summary(game: "Record | Position", position: "Position") -> str:
    from nippon.common.text import counted
    from nippon.engine import Record

    turns = counted(position.turns_played, "turn")
    if isinstance(game, Record):
        if earlier := game.opening.turns_played:
            turns = f"{counted(len(game.turns), 'turn')} after turn {earlier}"
        if game.fixes:
            turns += f", {counted(len(game.fixes), 'correction')}"
    due = "a draw is due" if position.draw_due else f"seat {position.seat_to_move} to move"
    return f"ok, {turns}, {'finished' if position.finished else due}, VP {' '.join(map(str, position.vp))}"
