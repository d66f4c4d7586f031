"""`nippon review`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nippon.cli import options

if TYPE_CHECKING:
    from nippon.engine import Record
    from nippon.search.review import Verdict


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record; - for standard input.")],
    time: options.TimeOption = None,
    iterations: options.IterationsOption = None,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Also write a page with a chart and a board.")
    ] = None,
    seed: options.SeedOption = None,
    threads: Annotated[
        int | None, typer.Option(metavar="T", min=1, help="Judge so many turns at once; by default, one a core.")
    ] = None,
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
    """Find what each turn of a game gave away.

    The budget is for each turn, and is a second by default.

    \b
    Examples:
      nippon review game.txt --html review.html
      nippon review game.txt --time 200 --json
    """
    import random

    from nippon.cli.advisers import ReviewBudget, ServerOptions, open_adviser
    from nippon.cli.files import load_record, replace, source_name
    from nippon.cli.screen import progress_bar
    from nippon.search import Evaluator

    seed = random.getrandbits(31) if seed is None else seed
    verdicts: list[Verdict] = []
    with open_adviser(ServerOptions(server, tls, tls_ca, tls_cert, tls_key, token_file), threads, network) as adviser:
        record = load_record(file, options.load_components(components))
        if html:
            _check_destination(html, file, components, network)
        budget = ReviewBudget(time, iterations, seed, Evaluator(evaluator) if evaluator else None)
        try:
            with progress_bar("Reviewing turns", len(record.turns)) as advance:
                for verdict in adviser.review(record, budget):
                    verdicts.append(verdict)
                    advance()
        except BaseException:
            if verdicts:
                _print(record, verdicts, seed, json)
            raise
    if html:
        from nippon.reports.review import review_page

        replace(html, review_page(record, verdicts, source_name(Path(file.name)), _method(record, verdicts, seed)))
    _print(record, verdicts, seed, json)
    if html:
        print(f"Wrote {source_name(html)}.", file=sys.stderr)


def _check_destination(page: Path, *inputs: Path | None) -> None:
    """Before the search, which may take minutes."""
    from nippon.engine import NipponError

    if page.exists() and any(each and each.exists() and page.samefile(each) for each in inputs):
        raise NipponError(f"{page}: the page would overwrite an input; choose another name")
    if page.is_dir() or str(page) == "-":
        raise NipponError(f"{page}: the page needs a file's name, like review.html")
    if not page.is_char_device() and not os.access(page.resolve().parent, os.W_OK):
        raise NipponError(f"{page}: cannot write it: its folder is missing or read-only")


def _method(record: "Record", verdicts: "list[Verdict]", seed: int) -> str:
    components = record.position.components
    iterations = sum(verdict.iterations for verdict in verdicts) // max(1, len(verdicts))
    return f"Components {components.name} {components.fingerprint}; {iterations} iterations a turn, seed {seed}."


def _print(record: "Record", verdicts: "list[Verdict]", seed: int, json: bool) -> None:
    from nippon.cli.screen import say
    from nippon.cli.views.review import review_json, review_view

    components, whole = record.position.components, len(verdicts) == len(record.turns)
    if json:
        named = {"name": components.name, "fingerprint": components.fingerprint}
        print(review_json(verdicts, {"format": 1, "components": named, "seed": seed, "complete": whole}))
    elif verdicts:
        stopped = "" if whole else f"Stopped after {len(verdicts)} of {len(record.turns)} turns. "
        say(review_view(verdicts, record.position.players), "", stopped + _method(record, verdicts, seed))
    else:
        say("The record has no turns yet.")
