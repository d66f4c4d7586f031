"""Games and analyses as files: `ID.txt` is an ordinary record, and what only the page needs lies beside it."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from nippon.api import files
from nippon.api.saved_settings import Settings, read_settings, remembered_components, without_settings
from nippon.common.files import write_file
from nippon.common.home import alone_in, changed_ms, files_in, free_name, is_plain_stem, move, stamp
from nippon.common.text import decode, file_name, quoted, read_bytes
from nippon.engine import Components, NipponError, Record
from nippon.engine.components import set_for
from nippon.engine.components.boxes import keep_version, kept_set
from nippon.engine.explain.clock import status_text
from nippon.engine.records.games import chosen_game
from nippon.web.host.models import PASSING, Game, Seat
from nippon.web.host.seating import seats_from, settings_for
from nippon.web.host.sets import components_from, source_of

RECORD, STATE, REVIEW = ENDINGS = ".txt", ".web.json", ".review.json"
_REVIEW_FORMAT = 1


class _State(BaseModel):
    """The file beside a record."""

    format: Literal[1]
    record_hash: str  # of the record's file when this was written; another program may have played on since
    components: tuple[str, str]  # the set's name and fingerprint
    writer: str  # the tab that wrote it
    game: dict[str, Any]


class Stored(BaseModel):
    """A game as it is on disk."""

    game: Game
    revision: str  # changes with all that a save must not overwrite unseen
    writer: str = ""
    fault: str = ""  # why it can't be opened


class Games:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def deleted(self) -> "Games":
        return Games(self.folder / "deleted")

    def stamps(self) -> dict[str, str]:
        """For each game, a text that changes whenever its files do."""
        ids = files_in(self.folder, RECORD)
        return {id: f"{stamp(self._path(id, RECORD))} {stamp(self._path(id, STATE))}" for id in ids}

    def read(self, id: str) -> Stored:
        state = None
        try:
            state, data = self._state(id), read_bytes(self._existing(id))
            if state and state.record_hash == _hash(data):
                return _as_saved(id, data, state)
            return self._replayed(id, data, state)
        except (NipponError, ValidationError) as error:
            return self._faulty(id, state, str(error))

    def save(self, game: Game, writer: str, revision: str) -> str | None:
        """Returns the new revision, or None if the game is no longer as its writer last saw it."""
        components = components_from(game.components)
        if not game.components.name:
            keep_version(components)
        with alone_in(self.folder):
            old = self.read(game.id) if self.has(game.id) else None
            if old is None:
                was_deleted = self.deleted.has(game.id) and self.deleted.read(game.id).game.saved >= game.saved
                return None if revision or was_deleted else self._write(game, components, writer, None)
            if old.writer == writer and old.game.saved >= game.saved:  # sent twice, or overtaken by a later save
                return old.revision
            if old.fault or (old.writer != writer and old.revision != revision):
                return None
            return self._write(game, components, writer, old)

    def delete(self, id: str) -> None:
        with alone_in(self.folder):
            self._move(id, self.deleted)

    def restore(self, id: str) -> None:
        with alone_in(self.folder):
            self.deleted._move(id, self)

    def has(self, id: str) -> bool:
        path = self._path(id, RECORD)
        return id.isprintable() and not id.startswith(".") and path.name == id + RECORD and os.path.isfile(path)

    def review(self, id: str) -> Any:
        """None if there is none that can be read; it is then made again."""
        with suppress(OSError, ValueError, RecursionError):
            kept = json.loads(self._existing(id, REVIEW).read_bytes())
            if isinstance(kept, dict) and kept.get("format") == _REVIEW_FORMAT:
                return kept.get("review")
        return None

    def keep_review(self, id: str, review: Any) -> None:
        with alone_in(self.folder):
            if self.has(id):
                write_file(self._path(id, REVIEW), json.dumps({"format": _REVIEW_FORMAT, "review": review}))

    def _path(self, id: str, ending: str) -> Path:
        return self.folder / f"{id}{ending}"

    def _existing(self, id: str, ending: str = RECORD) -> Path:
        if not self.has(id):
            raise NipponError(f"there is no game {quoted(id)}")
        return self._path(id, ending)

    def _state(self, id: str) -> _State | None:
        """The record alone is enough, so a damaged file is passed over. One of a later version is not."""
        try:
            return _State.model_validate_json(self._existing(id, STATE).read_bytes())
        except OSError:
            return None
        except ValidationError as error:
            if any(fault["loc"] == ("format",) and fault["type"] == "literal_error" for fault in error.errors()):
                raise NipponError("a later version has saved this game, and this one reads format 1") from None
            return None

    def _replayed(self, id: str, data: bytes, state: _State | None) -> Stored:
        """A file that the terminal or a person has written."""
        source = file_name(self._path(id, RECORD).name)
        stored = chosen_game(files.stored_games(data, source), None, source)
        components = _set_of(stored, self._path(id, RECORD))
        opened, _, fault = files.open_game(stored, components, source)
        if fault:
            raise fault
        record = opened if isinstance(opened, Record) else Record.from_position(opened)
        settings = read_settings(stored, source)
        kept = {key: value for key, value in state.game.items() if key not in PASSING} if state else {}
        seats = [Seat.model_validate(seat) for seat in kept.get("seats", ())]
        fields = {"kind": "analyse", "seed": 0} | kept
        if settings and kept.get("kind") != "analyse":
            fields |= {"kind": "table" if settings.table else "play", "seed": settings.seed}
        fields |= {
            "id": id,
            "record": without_settings(decode(str(record))),
            "components": source_of(components),
            "seats": seats_from(record.names, settings, seats),
            "summary": status_text(record.position),
            "saved": changed_ms(self._path(id, RECORD)),
        }
        return Stored(game=(game := Game.model_validate(fields)), revision=_revision(game, data))

    def _faulty(self, id: str, state: _State | None, fault: str) -> Stored:
        text = ""
        with suppress(NipponError):
            text = decode(read_bytes(self._existing(id)))
        kind = state.game.get("kind") if state else None
        fields = {"id": id, "kind": kind if kind in ("play", "table") else "analyse", "record": text}
        game = Game.model_validate(
            fields | {"components": {}, "seats": [], "seed": 0, "saved": changed_ms(self._path(id, RECORD))}
        )
        return Stored(game=game, revision="faulty", fault=fault)

    def _write(self, game: Game, components: Components, writer: str, old: Stored | None) -> str:
        if old is None and not is_plain_stem(game.id):
            raise NipponError(f"id: {quoted(game.id)} can't be the name of a file")
        path = self._path(game.id, RECORD)
        data = on_disk = read_bytes(path) if old else b""
        if old is None or _in_the_record(old.game) != _in_the_record(game):
            write_file(path, data := _file_of(game, on_disk))
        revision = _revision(game, data)
        state = _State(
            format=1,
            record_hash=_hash(data),
            components=(components.name, components.fingerprint),
            writer=writer,
            game=game.model_dump(mode="json", exclude={"id", "record", "components"}, exclude_unset=True),
        )
        is_passing = old is not None and old.revision == revision
        write_file(self._path(game.id, STATE), state.model_dump_json(indent=1), sync=not is_passing)
        return revision

    def _move(self, id: str, to: "Games") -> None:
        """A game that is not there has been moved already. The record goes last, as the others count only beside it."""
        if not self.has(id):
            return
        new_id = free_name(id, lambda each: to._path(each, RECORD).exists())
        for ending in reversed(ENDINGS):
            if self._path(id, ending).exists():
                move(self._path(id, ending), to._path(new_id, ending))


def _set_of(stored: files.Stored, path: Path) -> Components:
    """If it is nowhere to be found, another one, with which the record is refused."""
    name, fingerprint = files.set_of_game(stored)
    if kept := kept_set(name, fingerprint):
        return kept
    with suppress(NipponError):
        if file := remembered_components(stored, path):
            return Components(read_bytes(file))
    return set_for(name)


def _as_saved(id: str, data: bytes, state: _State) -> Stored:
    name, fingerprint = state.components
    if not (components := kept_set(name, fingerprint)):
        raise NipponError(f"it was played with the box {quoted(name)} {fingerprint}; open that box's file first")
    fields = {"id": id, "record": without_settings(decode(data)), "components": source_of(components)}
    game = Game.model_validate(state.game | fields)
    return Stored(game=game, revision=_revision(game, data), writer=state.writer)


def _in_the_record(game: Game) -> object:
    return game.record, game.kind, game.seats, game.seed


def _file_of(game: Game, on_disk: bytes) -> bytes:
    """A game in play begins with the terminal's comment on who plays."""
    record = without_settings(game.record)
    if game.kind == "analyse":
        return record.encode(errors="replace")
    old: Settings | None = read_settings(files.stored_games(on_disk)[0], "") if on_disk else None
    return f"{settings_for(game, old).line}\n{record}".encode(errors="replace")


def _revision(game: Game, data: bytes) -> str:
    lasting = game.model_dump(mode="json", exclude={"id", "record", "components", "summary", "saved", *PASSING})
    return _hash(data + json.dumps(lasting, sort_keys=True).encode())


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
