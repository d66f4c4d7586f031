import gc
import json
import re

import grpc
import pytest

from nippon.api import Client, position_to_message
from nippon.engine import Components, Position, names
from nippon.server.services import catalogue
from nippon.v1 import rules_pb2, rules_pb2_grpc
from nippon.v1.components_pb2 import ComponentsSource
from tests.helpers import OPENING, components_text, components_with, effects, position_with, scarce, standard
from tests.server.support import fault_paths, refusal, serving


@pytest.fixture
def form(client):
    """The default set as a form holds it."""
    return json.loads(client.get_components().json)


def test_a_new_game_is_on_the_newest_set_and_a_stored_one_that_names_none_stays_on_the_first():
    with serving() as server, Client(server.address) as client:
        assert [each.name for each in client.get_info().component_sets] == ["stand-in-2", "stand-in-1"]
        new, unnamed = client.new_game(), position_to_message(position_with())
        unnamed.ClearField("components")
        assert (new.components.name, client.get_components().components.name) == ("stand-in-2", "stand-in-2")
        games = new.record, new.position, re.sub(r"components .*\n", "", OPENING), unnamed
        assert [client.get_position(game).components.name for game in games] == ["stand-in-2"] * 2 + ["stand-in-1"] * 2


def test_a_request_brings_its_set_as_json(server, form):
    form["start"]["yen"] = 9000
    with grpc.insecure_channel(server.address) as channel:
        new_game = rules_pb2_grpc.RulesServiceStub(channel).NewGame
        game = new_game(rules_pb2.NewGameRequest(players=2, components={"json": json.dumps(form)}))
        assert game.components.fingerprint == components_with(yen=9000).fingerprint
        form["start"]["yen"] = -1
        with pytest.raises(grpc.RpcError, match=r"components\.json\.start\.yen: must be at least 0"):
            new_game(rules_pb2.NewGameRequest(players=2, components={"json": json.dumps(form)}))


def test_a_saved_file_is_read_in_its_own_encoding(client):
    file = components_text(name='"日本の箱"').encode("utf-16")
    assert client.check_components(file=file).components.name == "日本の箱"
    assert catalogue.Catalogue([]).choose(ComponentsSource(file=file)).name == "日本の箱"


def test_a_set_has_its_tiles_in_words(client):
    reply = client.get_components()
    assert [tile.id for tile in reply.factories] == list(names.FACTORIES)
    assert (reply.factories[1].text, reply.factories[-1].level) == ("2 blueprints when built", 3)
    assert (reply.contracts[0].goods, reply.contracts[0].text) == ([1, 1], "4000 yen, 1 income step")
    assert reply.region_bonuses == ["5000 yen", "2 coal", "2 blueprints", "2 VP"]


def test_a_check_gives_faults_by_key_as_its_answer(client, form):
    form["costs"]["wage"], form["factories"]["silk-1"] = "3000", {"once": {"yens": 1}}
    reply = client.check_components(json=json.dumps(form))
    assert [fault.key for fault in reply.faults] == ["costs.wage", "factories.silk-1.once.yens"]
    assert not reply.toml
    assert [fault.key for fault in client.check_components(toml=components_text(wage=-1)).faults] == ["costs.wage"]
    assert "empty" in client.check_components(toml="").faults[0].text


def test_a_check_queries_slips_and_gives_the_set_back_in_both_forms(client, form):
    form["costs"]["wage"], form["factories"]["silk-1"] = 3, {"unmodelled": "a lucky cat"}
    reply = client.check_components(json=json.dumps(form))
    assert [doubt.key for doubt in reply.doubts] == ["costs.wage", "factories.silk-1.unmodelled"]
    assert Components(reply.toml).numbers.costs.wage == json.loads(reply.json)["costs"]["wage"] == 3
    back = client.check_components(json=client.check_components(toml=effects().text).json)
    assert Components(back.toml) == effects()


def test_a_form_can_be_filled_with_every_effect_of_the_guide(client, form):
    guide = client.get_components_guide()
    assert "tracks.income" in [note.key for note in guide.notes]
    choosing = [effect for effect in guide.once if effect.key in ("ships", "trains", "multiplier")]
    bonus = {
        "once": {effect.key: effect.most for effect in guide.once if effect not in choosing},
        "lasting": {effect.key: effect.least for effect in guide.lasting},
    }
    for trigger in guide.triggers:
        kind, action = trigger.key.split(".")
        bonus.setdefault(kind, {})[action] = {gain.key: gain.least for gain in guide.gains}
    form["factories"]["silk-1"] = bonus
    for tile, effect in enumerate(choosing, 2):
        form["factories"][f"silk-{tile}"] = {"once": {effect.key: effect.least}}
    reply = client.check_components(json=json.dumps(form))
    assert not reply.faults
    assert Components(reply.toml).numbers.factories["silk-1"].each.market.wild_goods == 1


def test_the_rules_have_the_sets_numbers_and_a_topic_for_each_action(server, client):
    with Client(server.address, components=components_with(factory=7100)) as own:
        rules = {rule.topic: rule.text for rule in own.list_rules(4).rules}
    assert rules.keys() >= set(names.ACTIONS)
    assert "7100" in rules["invest"]
    assert fault_paths(client.list_rules, 5) == ["players"]


def test_very_many_faults_still_arrive_as_invalid_argument(server):
    strangers = "".join(f'"{"日" * 60}{number}" = 1\n' for number in range(200))
    text = components_text().replace("[start]\n", f"[start]\n{strangers}")
    with Client(server.address, components=_Unchecked(text)) as client:
        paths = fault_paths(client.get_components)
    assert len(paths) > 5
    assert all(path.startswith("components.toml.") for path in paths)


def test_a_loaded_set_is_chosen_by_name_or_by_the_game(server, client):
    with Client(server.address, components=scarce().name) as named:
        game = named.new_game()
        reply = named.get_components()
    assert (Components(reply.toml), reply.components) == (scarce(), game.components)
    assert json.loads(reply.json)["costs"]["wage"] == scarce().numbers.costs.wage
    assert (
        client.get_position(game.position).components == client.get_position(game.record).components == game.components
    )
    assert client.new_game().components.name == "stand-in-1"


def test_an_unknown_set_is_not_found_with_the_list(server):
    with Client(server.address, components="deluxe") as client:
        error = refusal(client.new_game)
    assert error.code == grpc.StatusCode.NOT_FOUND
    assert f"this server has 'stand-in-1', '{scarce().name}' and 'stand-in-2'" in str(error)


def test_a_game_brings_its_own_set_along(server, client):
    position = position_with(components_with(track_steps=[7, 8, 9]))
    reply = client.apply_turn(position, "mines red 1")
    assert (reply.position.players[0].yen, reply.components.fingerprint) == (11993, position.components.fingerprint)
    assert fault_paths(client.get_position, reply.position) == ["position.components"]
    with Client(server.address, components=_Unchecked(components_text(wage=-1))) as faulty:
        assert fault_paths(faulty.new_game) == ["components.toml.costs.wage"]


def test_sent_sets_are_parsed_once_and_the_oldest_is_forgotten(monkeypatch):
    monkeypatch.setattr(catalogue, "CACHED_SETS", 2)
    sets = catalogue.Catalogue([])
    first, second, third = (ComponentsSource(toml=components_text(wage=wage)) for wage in (1, 2, 3))
    parsed = sets.choose(first)
    sets.choose(second)
    assert sets.choose(first) is parsed
    sets.choose(third)
    assert [sets.is_ready(source) for source in (first, second, third)] == [True, False, True]


def test_two_sets_may_not_share_a_name():
    with pytest.raises(ValueError, match="both called 'stand-in-1'"):
        catalogue.Catalogue([standard(), components_with(wage=1)])


class _Unchecked:
    """Stands for a client in another language, which sends its file unread."""

    name = "unread"

    def __init__(self, text):
        self.text = text


def test_one_clients_words_are_not_drawn_for_another_with_the_same_numbers(client):
    for words in "my secret", "something else":
        position = Position.new(2, 1, components_with(silk_1=f'{{ unmodelled = "{words}" }}'))
        assert words in "".join(panel.svg for panel in client.draw_board(position).panels)


def test_large_sets_are_let_go_when_they_leave_the_cache():
    def large_ones():
        gc.collect()
        return sum(isinstance(each, Components) and each.name == "large" for each in gc.get_objects())

    with serving() as server:
        for wage in range(1000, 13_000, 1000):
            text = components_text(name='"large"', wage=wage) + "#" * 900_000
            game = rules_pb2.NewGameRequest(players=2, components={"toml": text})
            with grpc.insecure_channel(server.address) as channel:
                stub = rules_pb2_grpc.RulesServiceStub(channel)
                stub.DrawBoard(rules_pb2.DrawBoardRequest(record=stub.NewGame(game).record, components=game.components))
        assert large_ones() == catalogue.CACHED_BYTES // len(text)
