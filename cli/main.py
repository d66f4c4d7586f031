"""The `nippon` command. Each command is the function of the same name in the module of the same name."""

import io
import os
import sys
import warnings
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

COMMANDS = ("new", "show", "replay", "suggest", "play", "review", "serve", "tournament", "train", "components", "bench")
INTERRUPTED = 130

# Plain help: importing Rich alone would double the time that `--help` takes.
app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _name in COMMANDS:
    if _name not in ("train", "bench") or find_spec(f"nippon.cli.{_name}"):
        _command = getattr(import_module(f"nippon.cli.{_name}"), _name)
        if isinstance(_command, typer.Typer):
            app.add_typer(_command, name=_name)
        else:
            app.command(_name)(_command)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("nippon", version("nippon-ai"))
        raise typer.Exit


@app.callback()
def _nippon(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """An AI opponent for the board game Nippon (2015).

    \b
    Examples:
      nippon play
      nippon new > game.txt
      nippon suggest game.txt
    """


def main() -> None:
    """Exit with 0 when done, 1 on bad input or failure, 2 on bad usage and 130 on Ctrl-C; never with a traceback."""
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # What is redirected is a file of ours, so UTF-8 in any locale. A terminal gets what it can show.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    try:
        try:
            app(prog_name="nippon")
        finally:
            _flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        sys.exit(1)
    except OSError as error:
        _fail(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
    except ValueError as error:
        from nippon.engine import NipponError

        if not isinstance(error, NipponError):
            raise
        _fail(str(error))


def _flush() -> None:
    """Meet a closed pipe or a full disk here, and not again while Python exits."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _fail(message: str) -> None:
    from nippon.cli.screen import complain

    complain(message)
    sys.exit(1)
