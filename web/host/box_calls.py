"""The page's calls about boxes and fits."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import Base64Bytes, Field

from nippon.api.files import set_of_game, stored_games
from nippon.common.home import alone_in, changed_ms, files_in, stamp
from nippon.common.text import file_name, quoted, read_bytes
from nippon.drawing.icons import ICONS
from nippon.engine import Components, NipponError, names
from nippon.engine.components import boxes, is_shipped, names_shipped_set
from nippon.engine.records.games import chosen_game
from nippon.search import Shelf
from nippon.web.host import drafts
from nippon.web.host.fits import RunningFit
from nippon.web.host.models import Source
from nippon.web.host.sets import components_from, source_of

Answer = dict[str, Any]


class BoxCalls:
    def __init__(self, given: Path | None) -> None:
        """`given` is a components file from elsewhere, which is offered first and never written."""
        self._given = given
        self._fit: RunningFit | None = None
        self._fitting = threading.Lock()

    def stamp(self) -> str:
        """It changes whenever `listing` may."""
        folder = boxes.boxes_folder()
        files = [*files_in(folder, ".toml").values(), *files_in(folder / "deleted", ".toml").values()]
        return " ".join(
            f"{file_name(path)} {stamp(path)}" for path in [*files, *([self._given] if self._given else [])]
        )

    def given(self) -> Components | None:
        """None also while its file is faulty."""
        with suppress(NipponError):
            return self._read_given()
        return None

    def listing(self) -> Answer:
        faults, given = [str(fault) for fault in boxes.faulty_boxes()], None
        try:
            given = self._read_given()
        except NipponError as error:
            faults.append(str(error))
        return {
            "own": [_described(*box) for box in boxes.boxes()],
            "deleted": [{"name": each.name, "file": path.name} for path, each in boxes.deleted_boxes()],
            "given": _described(self._given, given) if self._given and given else None,
            "faults": faults,
        }

    def fit_status(self) -> Answer | None:
        return self._fit.status() if self._fit else None

    def save_box(self, json: str, old: str, old_revision: str) -> Answer:
        """`old` is the name of the box that it replaces, or empty."""
        new = components_from(Source(json=json))
        with alone_in(boxes.boxes_folder()):
            box = boxes.box_named(new.name)
            if not (box and box.components.numbers == new.numbers):  # else the call has come twice
                box = boxes.save_box(new, _unchanged(old, old_revision) if old else None)
            drafts.settle_draft(old, new.name)
        return _described(*box)

    def rename_box(self, old: str, name: str) -> Answer:
        with alone_in(boxes.boxes_folder()):
            box = boxes.box_named(old) or boxes.box_named(name) or _existing(old)  # the call may have come twice
            box = boxes.save_box(boxes.renamed(box.components, name), box)
            drafts.rename_draft(old, name)
        return _described(*box)

    def add_box(self, file: Base64Bytes, source: str) -> Answer:
        """A friend's file. If its name is taken, it gets a free one."""
        components = Components(file, file_name(source))
        with alone_in(boxes.boxes_folder()):
            return _described(*boxes.add_box(components)) | {"wanted_name": components.name}

    def delete_box(self, name: str) -> Answer:
        with alone_in(boxes.boxes_folder()):
            if box := boxes.box_named(name):
                boxes.delete_box(box)
        return {}

    def restore_box(self, file: str) -> Answer:
        with alone_in(boxes.boxes_folder()):
            for box in boxes.deleted_boxes():
                if box.path.name == file:
                    boxes.restore_box(box)
        return {}

    def get_box(self, name: str) -> Answer:
        """Its file's text, its versions, and the numbers of players for which the bot has learnt it."""
        components, shelf = _existing(name).components, Shelf.current()
        versions = [_described(*box) for box in boxes.versions(name)]
        learnt = [players for players in names.PLAYER_COUNTS if shelf.has_own(components, players)]
        drafted = drafts.read_draft(name).numbers is not None
        return {"toml": components.text, "versions": versions, "learnt": learnt, "drafted": drafted}

    def get_icons(self) -> Answer:
        """Those of the drawn board, for the cardboard of the form."""
        return {name: icon._asdict() for name, icon in ICONS.items()}

    def get_draft(self, box: str) -> Answer:
        return drafts.read_draft(box).model_dump()

    def keep_draft(self, box: str, draft: drafts.Draft, seen: int) -> Answer:
        return {"kept": drafts.keep_draft(box, draft, seen)}

    def find_set(self, file: Base64Bytes, game_number: int) -> Answer:
        """The set that a file's game was played with. Whatever is wrong with the file is for ReadRecord to say."""
        with suppress(NipponError):
            name, fingerprint = set_of_game(chosen_game(stored_games(file), game_number or None))
            given = self.given()
            is_given = given and name == given.name and fingerprint in ("", given.fingerprint)
            if found := given if is_given else boxes.kept_set(name, fingerprint):
                return {"components": source_of(found)}
        return {}

    def start_fit(
        self,
        components: Source,
        players: Annotated[int, Field(ge=2, le=4)],
        minutes: Annotated[float, Field(ge=0.01, le=600)],
    ) -> Answer:
        """It takes the place of any other fit."""
        wanted = components_from(components)
        if is_shipped(wanted):
            raise NipponError("the bot knows the shipped sets already")
        with self._fitting:
            if not (self._fit and self._fit.is_teaching(wanted, players)):
                if self._fit:
                    self._fit.stop()
                self._fit = RunningFit(wanted, players, minutes)
        return {}

    def stop_fit(self) -> Answer:
        with self._fitting:
            if self._fit:
                self._fit.stop()
        return {}

    def _read_given(self) -> Components | None:
        if self._given and names_shipped_set(self._given):
            return Components.shipped(str(self._given))
        return Components(read_bytes(self._given), file_name(self._given)) if self._given else None


def _existing(name: str) -> boxes.Box:
    if not (box := boxes.box_named(name)):
        raise NipponError(f"there is no box {quoted(name)}; it has been renamed or deleted")
    return box


def _unchanged(name: str, revision: str) -> boxes.Box:
    if stamp((box := _existing(name)).path) != revision:
        raise NipponError(f"{quoted(name)} has been changed elsewhere since you opened it, so it was left as it is")
    return box


def _described(path: Path, components: Components) -> Answer:
    return {
        "name": components.name,
        "fingerprint": components.fingerprint,
        "source": source_of(components),
        "file": file_name(path),
        "revision": stamp(path),
        "saved": changed_ms(path),
    }
