"""A whole game against the service: seat 0 clicks through menus at random, and seat 1 is the bot.

Usage: python play.py [HOST:PORT]
"""

import random
import sys

from nippon.api import Client, ServiceError
from nippon.v1.position_pb2 import Position
from nippon.v1.turn_pb2 import Turn


def click_through(client: Client, position: Position) -> Turn:
    """A real client shows each choice's label, and offers "Done" while the turn is complete."""
    choice = random.choice(client.list_choices(position).choices)
    while not choice.complete:
        choice = random.choice(client.list_choices(position, choice.turn).choices)
    return choice.turn


def ask_the_bot(client: Client, position: Position) -> Turn:
    return client.suggest(position, iterations=200, max_suggestions=1).suggestions[0].turn


def play(client: Client) -> None:
    position, finished = client.new_game(players=2).position, False
    while not finished:
        choose = click_through if position.seat_to_move == 0 else ask_the_bot
        played = client.apply_turn(position, choose(client, position))
        print(f"seat {position.seat_to_move}: {played.notation}")
        for event in played.events:
            print(f"  {event.text}")
        position, finished = played.position, played.status.finished
    print("Final VP:", *(player.vp for player in position.players))


if __name__ == "__main__":
    try:
        with Client(*sys.argv[1:2], timeout=30) as client:
            play(client)
    except ServiceError as error:
        sys.exit(str(error))
