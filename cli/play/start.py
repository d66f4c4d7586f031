"""From the command's options to a game that is ready to be played, and its file."""

import random
import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from nippon.cli.files import after_turn, components_for, game_from
from nippon.cli.options import chosen_components, load_components
from nippon.cli.play.file import GameFile, saved_text, unused_name
from nippon.cli.play.original import Original
from nippon.cli.play.settings import Settings, read_settings, recalled, remembered, remembered_components
from nippon.common.files import WriteError, check_outputs
from nippon.common.text import decode, file_name, printable, read_bytes
from nippon.engine import Components, NipponError, Position, Record, RecordError
from nippon.engine.components import is_shipped


@dataclass(frozen=True, slots=True)
class Wishes:
    """The command's options. None leaves a thing as it was saved, or at its default."""

    players: int | None
    save: Path | None
    components: Path | None
    network: Path | None
    settings: dict[str, Any]  # by the keys of `Settings`

    @property
    def are_none(self) -> bool:
        wished = (self.players, self.save, self.components, self.network, *self.settings.values())
        return all(wish is None for wish in wished)


@dataclass(frozen=True, slots=True)
class Start:
    record: Record | None  # of a resumed game
    players: int
    components: Components
    network: Path | None
    settings: Settings
    file: GameFile
    has_new_settings: bool = True  # so the file is saved before anything is played


def new_game(wishes: Wishes) -> Start:
    box, players = chosen_components(wishes.components), wishes.players or 2
    components = load_components(box)
    file = GameFile(_new_path(wishes.save))
    settings = _settings(None, wishes, players, file, None if is_shipped(components) else box, wishes.network)
    return Start(None, players, components, wishes.network, settings, file)


def resumed_game(path: Path, after: int | None, wishes: Wishes) -> Start:
    """A record goes on in its own file. A position, or a record from an earlier turn, goes on in a new one."""
    if not path.exists():
        raise NipponError(f"{file_name(path)}: there is no such game; to begin one there, run `{play(path, '--save')}`")
    text = decode(data := read_bytes(path))
    saved = read_settings(text, file_name(path))
    box = wishes.components or remembered_components(text, path)
    components = components_for(text, box)
    half_typed = saved and saved.question  # its warnings would only name what is still to be asked
    game = Record.parse(text, components, file_name(path)) if half_typed else _read(text, path, components, after)
    record = game if isinstance(game, Record) else Record.from_position(game)
    if after is not None:
        record = after_turn(record, after, path)
        saved = saved and saved.model_copy(update={"taken_back": None})
    players = record.position.players
    if wishes.players not in (None, players):
        raise typer.BadParameter(f"this game has {players} seats", param_hint="--players")

    original = Original(data, record, cut=after is not None) if isinstance(game, Record) and not half_typed else None
    all_ours = saved and data == saved_text(record, saved).encode()  # so it may be written anew
    elsewhere = wishes.save and not (wishes.save.exists() and wishes.save.samefile(path))
    if (original or all_ours) and path.is_file() and after is None and not elsewhere:
        file = GameFile(path, original, on_disk=data)
        if not record.position.finished:
            _check_writable(path)
    else:
        file = GameFile(_new_path(wishes.save), original)
    box = None if is_shipped(components) else chosen_components(box)
    network = wishes.network or (recalled(saved.network, path) if saved and saved.network else None)
    settings = _settings(saved, wishes, players, file, box, network)
    wished = wishes.components or wishes.network or any(value is not None for value in wishes.settings.values())
    return Start(record, players, components, network, settings, file, bool(wished) and not record.position.finished)


def play(path: Path, *before: str) -> str:
    """The command, as it would be typed."""
    return printable(shlex.join(["nippon", "play", *before, str(path)]))


def _read(text: str, path: Path, components: Components, after: int | None) -> Record | Position:
    """A fault that comes after the turn to go on from is no obstacle."""
    try:
        return game_from(text, path, components)
    except RecordError as error:
        sound = None
        with suppress(RecordError):
            sound = Record.parse("\n".join(text.split("\n")[: error.line - 1]), components)
        if sound is None or not sound.turns:
            raise
        if after is not None and after <= sound.position.turns_played:
            return sound
        way = f"{play(path)} --after {sound.position.turns_played}"
        raise NipponError(f"{error}\nMend that line, or go on from just before it, in a copy: {way}") from error


def _new_path(save: Path | None) -> Path:
    """Finds out before a long set-up whether the game can be saved."""
    if save and save.exists():
        raise NipponError(f"{file_name(save)} already exists; resume it with `{play(save)}`, or choose another name")
    check_outputs({"--save": (path := save or unused_name())}, keep={})
    return path


def _check_writable(path: Path) -> None:
    try:
        check_outputs({"FILE": path}, keep={})
    except WriteError as error:
        raise WriteError(f"{error}; give --save FILE to go on in a copy") from error


def _settings(
    saved: Settings | None, wishes: Wishes, players: int, file: GameFile, box: Path | None, network: Path | None
) -> Settings:
    changes = {key: value for key, value in wishes.settings.items() if value is not None}
    if changes.keys() & {"time_ms", "iterations"}:
        changes = {"time_ms": None, "iterations": None} | changes
    if changes.keys() & {"level", "elo"}:
        changes = {"level": 0, "elo": None} | changes
    changes |= {key: path and remembered(path, file.path) for key, path in (("components", box), ("network", network))}
    settings = (saved or Settings(format=1, seed=random.getrandbits(32))).model_copy(update=changes)
    if strangers := [seat for seat in settings.people if not 0 <= seat < players]:
        raise typer.BadParameter(f"the seats are 0 to {players - 1}, not {strangers[0]}", param_hint="--seat")
    return settings
