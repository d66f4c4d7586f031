"""RulesService. Its calls are quick, and never touch the search pool."""

from collections.abc import Callable
from typing import Any

from nippon.api.messages import rules
from nippon.server.calls.handling import Call, Handler
from nippon.server.calls.reader import Reader


def rules_handlers(reader: Reader) -> dict[str, Handler]:
    def handler(answer: Callable[[Any], Any]) -> Handler:
        async def handle(request: Any, call: Call) -> Any:
            return await reader.run(answer, request)

        return handle

    choose = reader.catalogue.choose
    return {
        "NewGame": handler(lambda request: rules.new_game(request, choose(request.components))),
        "GetPosition": handler(lambda request: rules.get_position(reader.game(request))),
        "ListChoices": handler(lambda request: rules.list_choices(request, reader.game(request))),
        "ApplyTurn": handler(lambda request: rules.apply_turn(request, reader.game(request))),
        "GetComponents": handler(lambda request: rules.get_components(choose(request.components))),
    }
