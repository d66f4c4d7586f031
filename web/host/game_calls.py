"""The page's calls about games, analyses and reviews."""

import hashlib
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field

from nippon.common.home import alone_in, games_folder
from nippon.common.text import file_name
from nippon.engine.components import DEFAULT_SET, SHIPPED_SETS, boxes
from nippon.engine.explain.clock import status_text
from nippon.engine.explain.set_changes import changes_in_words
from nippon.engine.records.games import games_in
from nippon.engine.records.new_numbers import with_new_numbers
from nippon.web.host.box_calls import Answer, BoxCalls
from nippon.web.host.games import Games
from nippon.web.host.models import Game, Source
from nippon.web.host.sets import components_from, source_of
from nippon.web.host.takeover import take_over_draft, take_over_game

_REMEMBERED_GAMES = 2048


class GameCalls:
    def __init__(self, box_calls: BoxCalls) -> None:
        self._games, self._boxes = Games(games_folder()), box_calls
        self._entry = lru_cache(_REMEMBERED_GAMES)(self._read_entry)
        self._correction = lru_cache(64)(self._find_correction)

    def look(self, games: dict[str, str], rest: str) -> Answer:
        """What differs from what the page has: `games` and `rest` are the stamps that it was given last."""
        of_boxes = _short(self._boxes.stamp())
        now, deleted = _stamps(self._games, of_boxes), _stamps(self._games.deleted, of_boxes)
        answer: Answer = {
            "games": [self._entry(False, id, stamp, of_boxes) for id, stamp in now.items() if games.get(id) != stamp],
            "gone": [id for id in games if id not in now],
            "fit": self._boxes.fit_status(),
        }
        if rest != (of_rest := _short(f"{of_boxes} {deleted}")):
            answer["rest"] = {
                "stamp": of_rest,
                "folder": file_name(self._games.folder),
                "deleted": [self._entry(True, id, stamp, of_boxes)["game"] for id, stamp in deleted.items()],
                "shipped": sorted(SHIPPED_SETS, key=lambda name: name != DEFAULT_SET),
                "boxes": self._boxes.listing(),
            }
        return answer

    def save_game(self, game: Game, writer: Annotated[str, Field(min_length=1)], revision: str) -> Answer:
        return {"revision": self._games.save(game, writer, revision)}

    def delete_game(self, id: str) -> Answer:
        self._games.delete(id)
        return {}

    def restore_game(self, id: str) -> Answer:
        self._games.restore(id)
        return {}

    def get_review(self, id: str) -> Answer:
        return {"review": self._games.review(id)}

    def keep_review(self, id: str, review: Any) -> Answer:
        self._games.keep_review(id, review)
        return {}

    def renumber(self, record: str, old: Source, new: Source) -> Answer:
        """A game with its box's corrected numbers. The page saves it."""
        renumbered = with_new_numbers(games_in(record)[0], components_from(new), components_from(old))
        return {
            "record": str(renumbered.record),
            "summary": status_text(renumbered.record.position),
            "misfit": renumbered.misfit,
        }

    def take_over(
        self, game: Game | None = None, box: str | None = None, draft: dict[str, Any] | None = None
    ) -> Answer:
        """One item of a browser's storage of format 1."""
        if box:
            components = components_from(Source(json=box))
            with alone_in(boxes.boxes_folder()):
                return {"name": boxes.add_box(components).components.name}
        if draft:
            take_over_draft(draft)
        if game:
            take_over_game(self._games, game)
        return {}

    def _read_entry(self, is_deleted: bool, id: str, stamp: str, of_boxes: str) -> Answer:
        stored = (self._games.deleted if is_deleted else self._games).read(id)
        game = stored.game.as_json() | ({"record": "", "components": {}} if is_deleted else {})
        own_set = None if is_deleted else stored.game.components.text
        correction = self._correction(own_set, of_boxes) if own_set else None
        return {
            "game": game,
            "stamp": stamp,
            "revision": stored.revision,
            "fault": stored.fault,
            "correction": correction,
        }

    def _find_correction(self, json: str, of_boxes: str) -> Answer | None:
        old = components_from(Source(json=json))
        if not (new := boxes.correction_of(old, self._boxes.given())):
            return None
        changes = changes_in_words(old.numbers, new.numbers)
        return {"name": new.name, "fingerprint": new.fingerprint, "source": source_of(new), "changes": changes}


def _stamps(games: Games, of_boxes: str) -> dict[str, str]:
    """What is said of a game depends on the boxes too."""
    return {id: _short(f"{stamp} {of_boxes}") for id, stamp in games.stamps().items()}


def _short(stamp: str) -> str:
    return hashlib.sha256(stamp.encode()).hexdigest()[:12]
