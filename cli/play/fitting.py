"""Fitting weights to a game's set while it is being played."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from nippon.cli.play.asking.input import open_keyboard, word_completions
from nippon.cli.screen import say
from nippon.common.cores import usable_cores
from nippon.common.files import write_file
from nippon.common.text import plain, printable
from nippon.engine import Components
from nippon.search.network.shelf import set_file

_MINUTES = 20


@contextmanager
def offering_a_fit(components: Components, players: int) -> Iterator[None]:
    """If the person agrees, `nippon fit` runs until the block ends. Each search takes up the weights that it keeps."""
    say(printable(f"The bot has not learnt {components.name} for {players} players yet. It plays better once it has."))
    try:
        answer = plain(open_keyboard().read("Let it learn while you play? [yes]> ", word_completions(["yes", "no"])))
    except EOFError:
        raise typer.Exit from None
    if not "yes".startswith(answer):
        yield
        return
    set_file(components).parent.mkdir(parents=True, exist_ok=True)
    write_file(set_file(components), components.text)
    options = ["--players", players, "--minutes", _MINUTES, "--workers", max(1, usable_cores() - 1)]
    command = [sys.executable, "-m", "nippon.cli", "fit", set_file(components), *options]
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*map(str, command)], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True) as fit:
        try:
            yield
        finally:
            if fit.poll():
                say("The bot could not learn the set. `nippon fit` with your components file will say why.")
            fit.terminate()
