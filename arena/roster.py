"""Keeps a run's bots the same from its first game to its last."""

import json
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nippon.arena.bots.identity import Identity
from nippon.arena.bots.kinds import kind_named
from nippon.arena.bots.player import BotError
from nippon.arena.referee import Referee
from nippon.arena.store.errors import FolderError
from nippon.arena.store.manifest import Manifest
from nippon.arena.tournament import Tournament
from nippon.common.text import file_name, printable


class Roster:
    def __init__(self, tournament: Tournament, manifest: Manifest, folder: Path | None, allow_changed: bool) -> None:
        self._names = [bot.name for bot in tournament.bots]
        self._built_in = [kind_named(bot.kind).built_in for bot in tournament.bots]
        self._manifest = manifest
        self._place = f"{file_name(folder)}: " if folder else ""
        self._allow_changed = allow_changed

    def admit(self, identities: Mapping[int, Identity], games_played: int) -> None:
        """Take these as the bots of the games to come."""
        changed = self._changes(identities) if games_played else {}
        self._refuse(changed, "pool the new games with the old")
        for bot, entry in enumerate(self._manifest.bots):
            if entry.identity is None and games_played:
                self._warn(bot, "the folder does not say which version of it played, so it is taken to be the same")
            if bot in changed and games_played not in entry.changed_after:
                entry.changed_after.append(games_played)
            entry.identity = identities[bot]

    def check_game(self, bot: int, identity: Identity) -> None:
        for lines in self._changes({bot: identity}).values():
            heading = f"{self._names[bot]} changed during the run, or differs between the workers"
            raise BotError("\n".join([heading, *lines]))

    def check_finished(self, referee: Referee) -> None:
        """Old results must not pass for those of an edited bot. A later nippon may still print them."""
        identities: dict[int, Identity] = {}
        for bot, entry in enumerate(self._manifest.bots):
            try:
                identities.update([referee.identify(bot)] if entry.identity else [])
            except BotError:
                self._warn(bot, "it can't start here now, so it may have changed since these games")
        changed = self._changes(identities)
        self._refuse({bot: changed[bot] for bot in changed if not self._built_in[bot]}, "print the old results")
        for bot in changed:
            self._warn(bot, "it has changed since these games were played")

    def _changes(self, identities: Mapping[int, Identity]) -> dict[int, list[str]]:
        """What differs, for each bot that does."""
        return {
            bot: differences(old, identity, "then", "now")
            for bot, identity in sorted(identities.items())
            if (old := self._manifest.bots[bot].identity) is not None and old != identity
        }

    def _refuse(self, changed: dict[int, list[str]], going_on: str) -> None:
        if not changed or self._allow_changed:
            return
        lines, as_it_was = [], "the old bot"
        for bot in changed:
            lines += [f"{self._place}{self._names[bot]} has changed since its games were played", *changed[bot]]
            if self._built_in[bot]:
                as_it_was = f"the build of nippon-ai {self._manifest.versions.get('nippon-ai')} that began the run"
        advice = f"Choose another folder, go back to {as_it_was}, or add --allow-changed to {going_on}."
        raise FolderError("\n".join([*lines, printable(advice)]))

    def _warn(self, bot: int, words: str) -> None:
        warnings.warn(f"{self._names[bot]}: {words}", stacklevel=1)


def differences(old: Mapping[str, Any], new: Mapping[str, Any], of_old: str, of_new: str) -> list[str]:
    return [
        printable(f"  {key}: {json.dumps(old.get(key))} {of_old}, {json.dumps(new.get(key))} {of_new}")
        for key in {**new, **old}
        if old.get(key) != new.get(key)
    ]
