"""Forfeits, told as they happen."""

import tempfile
from collections import Counter
from pathlib import Path

from nippon.arena import BotError, Tournament
from nippon.arena.command_lines import forfeit_comments, repeat_command
from nippon.arena.results import Forfeit, GameResult
from nippon.arena.store.folder import COMPONENTS, RECORDS, record_name
from nippon.cli.views.tournament_progress import tell
from nippon.common.files import WriteError, write_file

TOLD = 3  # of each bot; the first in full


class ForfeitNews:
    def __init__(self, tournament: Tournament, out: Path | None, stop_at_first: bool) -> None:
        self._tournament, self._out, self._stop_at_first = tournament, out, stop_at_first
        self._forfeits = Counter[str]()

    def tell(self, game: GameResult) -> None:
        if not (forfeit := game.forfeit):
            return
        name = self._tournament.bots[game.seats[forfeit.seat].bot].name
        self._forfeits[name] += 1
        if self._forfeits[name] <= TOLD:
            tell(f"game {game.game}: {name} forfeits: {forfeit.reason}")
        if self._forfeits[name] == 1:
            if forfeit.trace:
                tell(forfeit.trace)
            try:
                self._tell_how_to_repeat(game, forfeit)
            except (OSError, WriteError) as error:
                tell(f"Its record was not kept: {error}")
        if self._stop_at_first:
            raise BotError(f"{name} forfeited game {game.game}, and --stop-on-forfeit was given")

    def _tell_how_to_repeat(self, game: GameResult, forfeit: Forfeit) -> None:
        tournament = self._tournament
        if not repeat_command(tournament, game, forfeit, Path()):
            return
        folder = self._out or Path(tempfile.mkdtemp(prefix="nippon-forfeit-"))
        if not self._out:
            (folder / RECORDS).mkdir()
            record = forfeit.record + forfeit_comments(tournament, game, forfeit, folder)
            write_file(folder / record_name(game.game), record)
            write_file(folder / COMPONENTS, tournament.components.text)
        tell(f"To repeat it: {repeat_command(tournament, game, forfeit, folder)}")
