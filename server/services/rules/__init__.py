"""RulesService. Its calls never touch the search pool."""

from collections.abc import Callable
from typing import Any

from nippon.server.services.catalogue import Catalogue
from nippon.server.services.rules import choices, components, records, turns


def rules_answers(catalogue: Catalogue) -> dict[str, Callable[[Any], Any]]:
    """For each call, a function from its request to its response. Any thread may run it."""
    choose, set_for, game = catalogue.choose, catalogue.set_for, catalogue.game
    return {
        "NewGame": lambda request: turns.new_game(request, choose(request.components)),
        "GetPosition": lambda request: turns.get_position(game(request)),
        "ListChoices": lambda request: choices.list_choices(request, game(request)),
        "PreviewTurn": lambda request: choices.preview_turn(request, game(request)),
        "DrawBoard": lambda request: choices.draw_board(request, game(request)),
        "ApplyTurn": lambda request: turns.apply_turn(request, game(request)),
        "ReadRecord": lambda request: records.read_record(request, set_for(request)),
        "StartRecord": lambda request: records.start_record(request, set_for(request)),
        "CorrectRecord": lambda request: records.correct_record(request, set_for(request)),
        "GetComponents": lambda request: components.get_components(choose(request.components)),
        "CheckComponents": lambda request: components.check_components(request.components, choose),
        "GetComponentsGuide": lambda request: components.get_components_guide(),
        "ListRules": lambda request: components.list_rules(request, choose(request.components)),
    }
