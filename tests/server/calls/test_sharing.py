"""The queue's order and the choice of who makes room, without a server."""

import asyncio
from dataclasses import dataclass

from nippon.server.calls.admission import Lane
from nippon.server.calls.sharing import Turns, over_its_share


@dataclass(eq=False)
class Item:
    caller: str
    table: str = ""


def items(text):
    """`a1` is a call of caller a's table 1."""
    return [Item(word[0], word[1:]) for word in text.split()]


def order(text):
    queue = Turns()
    for item in items(text):
        queue.add(item)
    return " ".join("".join(vars(queue.take()).values()) for _ in range(queue.waiting))


def loser(held, newcomer):
    calls = items(held)
    found = over_its_share(dict.fromkeys(calls, 1), *items(newcomer), 1)
    return found and calls.index(found)


def test_callers_take_turns_and_so_do_their_tables():
    assert order("a1 a1 a1 a2 a2 b b") == "a1 b a2 b a1 a2 a1"


def test_more_tables_gain_a_caller_nothing():
    assert order("a1 a2 a3 a4 b b") == "a1 b a2 b a3 a4"
    assert loser("a1 a2 a3 b", "b") is None
    assert loser("a1 a2 a3 a4 b", "b") is not None
    assert loser("a1 a2 a3 b b b", "a4") is None


def test_the_busiest_table_of_the_busiest_caller_makes_room():
    assert loser("a1 a1 a1 a2 b", "c") == 2
    assert loser("a1 a1 a1 a2", "a3") == 2
    assert loser("a1 a1 a1 a2", "a1") is None
    assert loser("b b b a1 a1 a1", "a2") == 5


def test_an_item_is_removed_once():
    queue, (first, second) = Turns(), items("a1 a1")
    queue.add(first)
    queue.add(second)
    assert [queue.remove(first), queue.remove(first), queue.take(), queue.waiting] == [True, False, second, 0]


def test_a_burst_of_light_calls_lets_another_callers_through():
    done = []

    async def call(lane, item):
        await lane.take_turn(item)
        done.append(item.caller)

    async def burst():
        lane = Lane("rules")
        await asyncio.gather(*(call(lane, item) for item in items("a a a a b b")))

    asyncio.run(burst())
    assert "".join(done) == "ababaa"
