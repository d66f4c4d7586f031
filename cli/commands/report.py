"""`nippon report`."""

from pathlib import Path
from typing import Annotated

import typer

from nippon.cli.options import JsonOption


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="What a tournament's --out named.")],
    csv: Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Write the standings as CSV.")] = None,
    html: Annotated[
        Path | None, typer.Option("--html", metavar="FILE", help="Write the report, one self-contained page.")
    ] = None,
    export: Annotated[
        Path | None, typer.Option("--export", metavar="DIR", help="Write the standings, games, turns and page here.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Print and export the standings of a tournament's folder: finished, stopped, or still being played in.

    \b
    Examples:
      nippon report first-run
      nippon report first-run --html first-run.html
      nippon report first-run --export first-run
    """
    from nippon.arena import FolderError
    from nippon.arena.command_lines import resume_command
    from nippon.arena.exports import export_writers
    from nippon.arena.scoreboard import Scoreboard
    from nippon.arena.store.folder import SETTINGS
    from nippon.cli.views.tournament_outputs import Outputs
    from nippon.cli.views.tournament_progress import tell

    board, outputs = Scoreboard.of_folder(folder), Outputs(csv, html, as_json)
    if export:
        if (export / SETTINGS).exists() and not export.samefile(folder):
            raise FolderError(f"{export}: --export would overwrite the files of another run; choose another folder")
        export.mkdir(parents=True, exist_ok=True)
    outputs.check([], folder, export)
    outputs.write(board.standings(), export, then=export_writers(board, folder, export) if export else [])
    if not board.finished:
        tell(f"\nThe run is not finished. To go on with it:\n  {resume_command(board.manifest.settings, folder)}")
