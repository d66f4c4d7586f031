"""The `nippon` command. Each command is the function of the same name in the module of the same name."""

import sys
from importlib import import_module
from importlib.util import find_spec

import typer

COMMANDS = ("new", "show", "replay", "suggest", "play", "review", "serve", "tournament", "train", "components", "bench")

app = typer.Typer(
    help="An AI opponent for the board game Nippon (2015).", no_args_is_help=True, pretty_exceptions_enable=False
)
for _name in COMMANDS:
    if find_spec(f"nippon.cli.{_name}"):
        _command = getattr(import_module(f"nippon.cli.{_name}"), _name)
        if isinstance(_command, typer.Typer):
            app.add_typer(_command, name=_name)
        else:
            app.command(_name)(_command)


@app.callback()
def _group() -> None:
    pass


def main() -> None:
    try:
        app()
    except ValueError as error:
        from nippon.engine import NipponError

        if not isinstance(error, NipponError):
            raise
        print(error, file=sys.stderr)
        sys.exit(1)
