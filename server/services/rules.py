"""RulesService. Its calls never touch the search pool."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nippon.api.messages import choices, records, rules
from nippon.server.services.catalogue import Catalogue


def rules_answers(catalogue: Catalogue) -> dict[str, Callable[[Any], Any]]:
    """For each call, a function from its request to its response. Any thread may run it."""
    set_for, game = catalogue.set_for, catalogue.game
    return {
        "NewGame": lambda request: rules.new_game(request, set_for(request)),
        "GetPosition": lambda request: rules.get_position(game(request)),
        "ListChoices": lambda request: choices.list_choices(request, game(request)),
        "PreviewTurn": lambda request: choices.preview_turn(request, game(request)),
        "ApplyTurn": lambda request: rules.apply_turn(request, game(request)),
        "ReadRecord": lambda request: records.read_record(request, set_for(request)),
        "StartRecord": lambda request: records.start_record(request, set_for(request)),
        "CorrectRecord": lambda request: records.correct_record(request, set_for(request)),
        "GetComponents": lambda request: rules.get_components(set_for(request)),
    }


def rules_handlers(reader: Any) -> dict[str, Any]:
    async def handle(answer: Callable[[Any], Any], request: Any, call: object) -> Any:
        return await reader.run(answer, request)

    return {name: partial(handle, answer) for name, answer in rules_answers(reader.catalogue).items()}
