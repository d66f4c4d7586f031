"""The answers about component sets."""

from collections.abc import Iterable

from nippon.api.errors import field
from nippon.api.messages.enums import ACTIONS
from nippon.api.messages.positions import components_id
from nippon.engine import Components, ComponentsError, names
from nippon.engine.components.doubts import doubts
from nippon.engine.components.effects import EFFECTS, GAINS, TRIGGERS, Effect
from nippon.engine.components.notes import NOTES
from nippon.engine.explain.topics import topics
from nippon.engine.explain.words import effects_text, gains_text
from nippon.engine.table.opening import check_player_count
from nippon.server.services.catalogue import READERS, Catalogue
from nippon.v1 import components_pb2
from nippon.v1 import rules_pb2 as pb


def get_components(request: pb.GetComponentsRequest, catalogue: Catalogue) -> pb.GetComponentsResponse:
    components = catalogue.choose(request.components)
    numbers = components.numbers
    response = pb.GetComponentsResponse(
        components=components_id(components),
        toml=components.text,
        json=_json(components),
        warnings=components.warnings,
        region_bonuses=map(gains_text, numbers.regions.bonus),
    )
    for factory in names.FACTORIES:
        level = numbers.level_of(names.product_of(factory))
        response.factories.add(id=factory, level=level, text=effects_text(numbers.factories[factory]))
    for number in names.CONTRACTS:
        contract = numbers.contract(number)
        response.contracts.add(number=number, goods=contract.goods, text=gains_text(contract))
    return response


def check_components(request: pb.CheckComponentsRequest, catalogue: Catalogue) -> pb.CheckComponentsResponse:
    source = request.components
    form = source.WhichOneof("source")
    try:
        components = READERS[form](getattr(source, form)) if form in READERS else catalogue.choose(source)
    except ComponentsError as error:
        return pb.CheckComponentsResponse(faults=_notes(error.faults))
    idle = (warning.partition(": ")[::2] for warning in components.warnings)
    return pb.CheckComponentsResponse(
        doubts=_notes([*doubts(components), *idle]),
        components=components_id(components),
        toml=components.text,
        json=_json(components),
    )


def get_components_guide(request: pb.GetComponentsGuideRequest, catalogue: Catalogue) -> pb.GetComponentsGuideResponse:
    response = pb.GetComponentsGuideResponse(
        notes=_notes(NOTES.items()),
        once=[_effect(effect) for effect in EFFECTS if effect.group == "once"],
        lasting=[_effect(effect) for effect in EFFECTS if effect.group == "lasting"],
        gains=map(_effect, GAINS),
    )
    for key, actions in TRIGGERS.items():
        for action, words in actions.items():
            response.triggers.add(key=f"{key}.{action}", action=ACTIONS.numbers[action], text=words)
    return response


def list_rules(request: pb.ListRulesRequest, catalogue: Catalogue) -> pb.ListRulesResponse:
    components, players = catalogue.choose(request.components), request.players or names.PLAYER_COUNTS[0]
    with field("players"):
        check_player_count(players)
    rules = [pb.Rule(topic=name, title=title, text=text) for name, title, text in topics(components, players)]
    return pb.ListRulesResponse(rules=rules, components=components_id(components))


def _json(components: Components) -> str:
    return components.numbers.model_dump_json(exclude_none=True)


def _notes(notes: Iterable[tuple[str, str]]) -> list[components_pb2.KeyNote]:
    return [components_pb2.KeyNote(key=key, text=text) for key, text in notes]


def _effect(effect: Effect) -> components_pb2.Effect:
    return components_pb2.Effect(key=effect.key, least=effect.least, most=effect.most, text=effect.text())
