"""`nippon replay`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nippon.cli.options import ComponentsOption, JsonOption, load_components

if TYPE_CHECKING:
    from nippon.engine import Position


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
    from nippon.cli.files import load_position, source_name
    from nippon.cli.screen import complain
    from nippon.engine import NipponError, RecordError

    component_set, all_ok = load_components(components), True
    for file in files:
        try:
            position = load_position(file, component_set)
        except NipponError as error:
            all_ok = False
            line, reason = (error.line, error.reason) if isinstance(error, RecordError) else (None, str(error))
            if as_json:
                print(json.dumps({"file": str(file), "ok": False, "line": line, "error": reason}), flush=True)
            complain(error)
        else:
            outcome = {"file": str(file), "ok": True, "finished": position.finished, "vp": position.vp}
            print(json.dumps(outcome) if as_json else f"{source_name(file)}: {_summary(position)}", flush=True)
    if not all_ok:
        raise typer.Exit(1)


def _summary(position: "Position") -> str:
    from nippon.common.text import counted

    due = "a draw is due" if position.draw_due else f"seat {position.seat_to_move} to move"
    state = "finished" if position.finished else due
    return f"ok, {counted(position.turns_played, 'turn')}, {state}, VP {' '.join(map(str, position.vp))}"
