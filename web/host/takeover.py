"""What a browser kept in its own storage, under format 1, as files."""

import json
from contextlib import suppress
from typing import Any

from nippon.engine import Components, NipponError, Record
from nippon.engine.components import SHIPPED_SETS
from nippon.engine.components.boxes import box_named, kept_set
from nippon.engine.components.forms import components_from_json
from nippon.engine.records.games import games_in
from nippon.engine.records.header import fingerprint_in
from nippon.engine.records.tree import with_line
from nippon.web.host.drafts import keep_draft, read_draft
from nippon.web.host.games import Games
from nippon.web.host.models import Game
from nippon.web.host.sets import components_from, source_of


def take_over_draft(numbers: dict[str, Any]) -> None:
    """The form of a box goes on as the draft of the box of its name, or of a new one, unless it was saved."""
    box = box_named(str(numbers.get("name", "")))
    with suppress(NipponError):
        if box and components_from_json(json.dumps(numbers)).fingerprint == box.components.fingerprint:
            return
    name = box.components.name if box else ""
    old = read_draft(name)
    if old.numbers not in (None, numbers):
        raise NipponError("another box is being typed in; save or discard that one first")
    keep_draft(name, old.model_copy(update={"numbers": numbers, "saved": old.saved + 1}), old.saved)


def take_over_game(games: Games, game: Game) -> None:
    """Its names and branches move into its record. One that is here already, or was deleted here, is passed over."""
    if games.has(game.id) or games.deleted.has(game.id):
        return
    components = _set_of(game)
    fields = game.as_json()
    record = Record.parse(game.record, components)
    for branch in fields.pop("branches", None) or ():
        record = with_line(record, Record.parse(_record_of(branch), components))
    with suppress(NipponError):  # the seats keep a name that no record can hold
        record = record.with_names([seat.name or old for seat, old in zip(game.seats, record.names, strict=False)])
    fields.pop("place", None)
    fields |= {"record": str(record), "components": source_of(components)}
    games.save(Game.model_validate(fields), writer="an old browser", revision="")


def _set_of(game: Game) -> Components:
    """A name stood for a shipped set, or for the one of NIPPON_COMPONENTS."""
    name = game.components.name
    if not name or name in SHIPPED_SETS:
        return components_from(game.components)
    if not (found := kept_set(name, fingerprint_in(games_in(game.record)[0]))):
        raise NipponError("its set is not here; start `nippon web` with that file as --components")
    return found


def _record_of(branch: Any) -> str:
    if not (isinstance(branch, dict) and isinstance(record := branch.get("record"), str)):
        raise NipponError("one of its branches has no record")
    return record
