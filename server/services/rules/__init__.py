"""RulesService. Its calls never touch the search pool, and any thread may answer one."""

from collections.abc import Callable
from typing import Any

from nippon.server.services.catalogue import Catalogue
from nippon.server.services.rules import choices, components, records, turns

ANSWERS: dict[str, Callable[[Any, Catalogue], Any]] = {
    "NewGame": turns.new_game,
    "GetPosition": turns.get_position,
    "ListChoices": choices.list_choices,
    "PreviewTurn": choices.preview_turn,
    "DrawBoard": choices.draw_board,
    "ApplyTurn": turns.apply_turn,
    "ReadRecord": records.read_record,
    "StartRecord": records.start_record,
    "CorrectRecord": records.correct_record,
    "GetComponents": components.get_components,
    "CheckComponents": components.check_components,
    "GetComponentsGuide": components.get_components_guide,
    "ListRules": components.list_rules,
}
