"""`settings.json`: all that a folder knows of its run, but for the games."""

from __future__ import annotations

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from nippon.arena.bots.identity import Identity
from nippon.arena.bots.specs import BotSpec
from nippon.arena.schedule import tables_in_a_round
from nippon.arena.stats.sprt import Sprt
from nippon.arena.store.errors import VERSION, FolderError, check_version, first_fault
from nippon.arena.store.versions import all_versions
from nippon.arena.tournament import Tournament
from nippon.common.text import file_name, read_file
from nippon.engine import Components
from nippon.engine.components import set_for

FORMAT = "nippon-tournament"

# A folder of version 1 has no identities, but its built-in bots are known. Its search is not this one.
_RELEASED_BOTS = {"random": {"play": "9dd04796d88b"}, "greedy": {"play": "e9232b04751c"}, "mcts": {"play": "0.1.0's"}}

_Count = Annotated[int, Field(gt=0)]


@dataclass
class BotEntry:
    time_ms: int | None
    identity: Identity | None = None  # of the bot that played the latest games, if that is known
    changed_after: list[int] = field(default_factory=list)  # how many games had been played at each change


@dataclass
class Manifest:
    settings: dict[str, Any]  # `Tournament.settings()`
    versions: dict[str, str]  # of the software that began the run
    games_per_set_up: _Count
    bots: list[BotEntry]

    @staticmethod
    def of(tournament: Tournament) -> Manifest:
        tables = tables_in_a_round(len(tournament.bots), tournament.players, tournament.gauntlet)
        bots = [BotEntry(bot.time_ms(tournament.move_time_ms)) for bot in tournament.bots]
        return Manifest(tournament.settings(), all_versions(), tables * tournament.players, bots)

    @staticmethod
    def load(path: Path) -> Manifest:
        place = file_name(path)
        try:
            stored = json.loads(read_file(path))
        except (json.JSONDecodeError, RecursionError) as error:
            raise FolderError(f"{place}: it is not JSON: {error}") from None
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise FolderError(f"{place}: these are not a tournament's settings; choose another folder")
        check_version(stored, place)
        try:
            settings = TypeAdapter(_Stored).validate_python(stored).settings
            manifest = TypeAdapter(Manifest).validate_python(_upgraded(stored) if stored["version"] == 1 else stored)
        except ValidationError as error:
            raise FolderError(f"{place}: {first_fault(error)}") from None
        if len(manifest.bots) != len(settings.bots) or manifest.games_per_set_up % settings.players:
            raise FolderError(f"{place}: its 'bots' or 'games_per_set_up' don't fit its 'settings'")
        return manifest

    def __str__(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION, **asdict(self)}, indent=2) + "\n"


def shipped_set(settings: dict[str, Any]) -> Components | None:
    """The set that these settings name, if it comes with the product."""
    shipped = set_for(settings["components"]["name"])
    return shipped if settings["components"] == {"name": shipped.name, "fingerprint": shipped.fingerprint} else None


@dataclass
class _NamedBot:
    name: str
    spec: str


@dataclass
class _NamedSet:
    name: str
    fingerprint: str


@dataclass
class _Openings:
    count: Annotated[int, Field(gt=0, strict=True)]


@dataclass
class _Settings:
    """Those that the standings are worked out from."""

    bots: Annotated[list[_NamedBot], Field(min_length=2)]
    players: Annotated[int, Field(ge=2, le=4, strict=True)]
    games: Annotated[int, Field(gt=0, strict=True)]
    seed: Annotated[int, Field(strict=True)]
    gauntlet: Annotated[bool, Field(strict=True)]
    sprt: Sprt | None
    move_time_ms: _Count
    move_timeout_ms: _Count
    components: _NamedSet
    openings: _Openings | None = None


@dataclass
class _Stored:
    settings: _Settings
    versions: dict[str, str]


def _upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    """Version 1 gave each rotation a set-up of its own, and a run goes on as it began."""
    settings, bots = stored["settings"], []
    released = _RELEASED_BOTS | {"openspiel-mcts": {"open-spiel": stored["versions"].get("open-spiel", "")}}
    for bot in settings["bots"]:
        spec = BotSpec.parse(re.sub(r"[:,]network=\w+$", "", bot["spec"]))  # a fingerprint, where a user names a file
        bots.append({"time_ms": spec.time_ms(settings["move_time_ms"]), "identity": released.get(spec.kind)})
    return stored | {"games_per_set_up": settings["players"], "bots": bots}
