"""Pyright reads this file as an editor would, with no settings. It must see each package and its types."""

from typing import assert_type

from nippon.api import Client
from nippon.arena import Tournament
from nippon.engine import Position, Turn
from nippon.search import suggest
from nippon.v1.advisor_pb2 import SuggestResponse


def follows(client: Client, tournament: Tournament) -> None:
    assert_type(suggest(Position.new()).turn, Turn)
    assert_type(client.suggest(Position.new()), SuggestResponse)
    assert_type(tournament.players, int)
