"""`nippon play`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nippon.cli import options

if TYPE_CHECKING:
    from nippon.cli.play.file import GameFile, Seating
    from nippon.cli.play.prompt import Prompt
    from nippon.engine import Components, Record


def play(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="A saved game or any record, to resume.")] = None,
    players: Annotated[int | None, typer.Option(metavar="N", min=2, max=4, help="The seats; 2 by default.")] = None,
    seat: Annotated[
        list[int] | None, typer.Option(metavar="K", min=0, max=3, help="A person's seat, 0 by default; repeat it.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Bots take every seat.")] = False,
    level: Annotated[
        int | None, typer.Option(metavar="L", min=0, max=8, help="1 is the weakest; 0, the default, is full strength.")
    ] = None,
    seed: options.SeedOption = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file for the game; nippon-game-1.txt by default.")
    ] = None,
    table: Annotated[
        bool | None, typer.Option("--table/--no-table", help="Type in the set-up and draws of a physical game.")
    ] = None,
    time: options.TimeOption = None,
    iterations: options.IterationsOption = None,
    threads: options.ThreadsOption = None,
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
    """Play against the bot, or against each other.

    Pick each turn from menus, or type it. The game is saved after every turn, with its seats, level and budget.

    \b
    Examples:
      nippon play --level 3
      nippon play --players 4 --seat 0 --seat 2 --save friday.txt
      nippon play friday.txt
      nippon play --table --players 3 --seat 0 --seat 1
    """
    from nippon.cli.advisers import ServerOptions, open_adviser
    from nippon.cli.play.game import Game
    from nippon.cli.play.input import open_keyboard
    from nippon.cli.play.prompt import Prompt
    from nippon.cli.screen import say

    if watch and seat:
        raise typer.BadParameter("give --watch or --seat, not both")
    if "-" in (str(file), str(save)):
        raise typer.BadParameter("a game is kept in a file, and standard input is for its turns")
    chosen = {
        "people": () if watch else seat and tuple(sorted(set(seat))),
        "level": level,
        "seed": seed,
        "table": table,
        "time_ms": time,
        "iterations": iterations,
        "evaluator": evaluator,
    }
    with open_adviser(ServerOptions(server, tls, tls_ca, tls_cert, tls_key, token_file), threads, network) as adviser:
        component_set, prompt = options.load_components(components), Prompt(open_keyboard())
        if file:
            record, seating, game_file = _resume(file, save, players, chosen, component_set)
        else:
            record, seating, game_file = _begin(save, players or 2, chosen, component_set, prompt)
        if save or not record.position.finished:
            game_file.save(record)
        say(_welcome(seating, record.position.players, game_file.path))
        game = Game(record, seating, game_file, adviser, prompt)
        try:
            game.play()
        except EOFError:
            pass
        finally:
            needed = {"--components": components, "--network": network, "--server": server, "--tls": tls}
            needed |= {"--tls-ca": tls_ca, "--tls-cert": tls_cert, "--tls-key": tls_key, "--token-file": token_file}
            _part(game.record, game_file, game.saved, needed)


def _seating(saved: "Seating | None", chosen: dict[str, Any], players: int) -> "Seating":
    import random

    from nippon.cli.play.file import Seating

    base = saved.model_dump() if saved else {"format": 1, "seed": random.getrandbits(32)}
    if any(chosen[key] is not None for key in ("time_ms", "iterations")):
        base |= {"time_ms": None, "iterations": None}
    seating = Seating.model_validate(base | {key: value for key, value in chosen.items() if value is not None})
    if strangers := [seat for seat in seating.people if not 0 <= seat < players]:
        raise typer.BadParameter(f"the seats are 0 to {players - 1}, not {strangers[0]}", param_hint="--seat")
    return seating


def _begin(
    save: Path | None, players: int, chosen: dict[str, Any], components: "Components", prompt: "Prompt"
) -> tuple["Record", "Seating", "GameFile"]:
    from nippon.cli.play.file import GameFile, unused_name
    from nippon.cli.play.table import ask_set_up
    from nippon.engine import NipponError, Record

    seating = _seating(None, chosen, players)
    if save and save.is_file():
        raise NipponError(f"{save} already exists; resume it with `nippon play {save}`, or choose another name")
    file = GameFile(save or unused_name(), seating, on_disk=None)
    file.check_new()
    if not seating.table:
        return Record.new(players, seating.seed, components), seating, file
    try:
        return ask_set_up(prompt.ask, players, components), seating, file
    except EOFError:
        print("The set-up was not finished, so there is no game to save.")
        raise typer.Exit from None


def _resume(
    path: Path, save: Path | None, players: int | None, chosen: dict[str, Any], components: "Components"
) -> tuple["Record", "Seating", "GameFile"]:
    from nippon.cli.files import read_input, record_from, source_name
    from nippon.cli.play.file import GameFile, read_seating
    from nippon.engine import NipponError

    if not path.exists():
        raise NipponError(f"{path}: there is no such game; to begin one there, run `nippon play --save {path}`")
    text = read_input(path)
    record = record_from(text, path, components)
    if players not in (None, record.position.players):
        raise typer.BadParameter(f"this game has {record.position.players} seats", param_hint="--players")
    seating = _seating(read_seating(text, source_name(path)), chosen, record.position.players)
    if save and not (save.exists() and save.samefile(path)):
        file = GameFile(save, seating, on_disk=None)
    else:
        file = GameFile(path, seating, on_disk=text)
    file.continues(record, text)
    return record, seating, file


def _welcome(seating: "Seating", players: int, path: Path) -> str:
    from nippon.common.text import printable

    strength = f"level {seating.level}" if seating.level else "full strength; --level 1 to 8 is gentler"
    bots = f" Bots play at {strength}." * (len(seating.people) < players)
    return printable(f"Saving to {path}.{bots}" + " Type `help` for help." * bool(seating.people))


def _part(record: "Record", file: "GameFile", saved: bool, needed: dict[str, Path | str | bool | None]) -> None:
    from nippon.common.text import printable
    from nippon.engine import NipponError

    if not saved:
        try:
            file.save(record)
        except NipponError as error:
            print(f"\n{file.text(record)}")
            raise NipponError(f"{error}\nThe game is not saved. Its record is printed above.") from None
    words = [str(file.path)]
    for option, value in needed.items():
        words += [option] if value is True else [option, str(value)] if value else []
    if record.position.finished:
        advice = f"See what each turn gave away: nippon review {shlex.join(words)} --html review.html"
    else:
        advice = f"Resume it with: nippon play {shlex.join(words)}"
    print(f"\nThe game is saved. {printable(advice)}")
