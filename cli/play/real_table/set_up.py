"""The set-up and the draws of a physical game, as a person types them in."""

from collections import Counter
from collections.abc import Iterator

from nippon.cli.play.asking.input import Ask, Undo, spelt_out, word_completions
from nippon.cli.screen import complain, say
from nippon.common.text import counted, listed, quoted
from nippon.engine import Colour, Components, NipponError, NotationError, Position, Product, Record, names
from nippon.engine.explain.clock import refills
from nippon.engine.explain.words import actions_on
from nippon.engine.turns.notation import read_colour, read_number, read_product


def ask_set_up(ask: Ask, players: int, components: Components) -> Record:
    """The cities, the rewards and the first draw. `undo` goes back by one answer."""
    foreign = listed(components.numbers.cities.foreign, "and")
    say(
        f"Type each city's four products, in the order of its foreign numbers {foreign}; then the reward tiles that "
        "are left; then the workers. The first letters of a word will do, and `undo` goes back.",
        "If the game is already under way, type `midgame`.",
    )
    cities: list[list[Product]] = []
    rewards: list[list[int]] = []
    while True:
        try:
            if len(cities) < len(names.CITIES):
                cities.append(_ask_city(ask, names.CITIES[len(cities)]))
            elif len(rewards) < len(names.MULTIPLIERS):
                rewards.append(_ask_rewards(ask, names.MULTIPLIERS[len(rewards)], players, components))
            else:
                record = Record.set_up(players, cities, rewards, components)
                return record.draw(ask_draw(ask, record.position))
        except Undo:
            del (rewards or cities)[-1:]
        except NipponError as error:
            complain(error)


def _ask_city(ask: Ask, city: str) -> list[Product]:
    words = _words(ask(f"city {city}> ", word_completions(names.PRODUCTS)), "city", city)
    products = [read_product(spelt_out(word, names.PRODUCTS)) for word in words]
    if len(products) != names.CITY_SLOTS or len(set(products)) != len(products):
        raise NotationError(f"city {city} has four different products, as in 'silk paper bento lens'")
    return products


def _ask_rewards(ask: Ask, multiplier: int, players: int, components: Components) -> list[int]:
    typed = ask(f"x{multiplier} rewards left of yen, coal, blueprints> ", word_completions(()))
    piles = [read_number(word, "a pile's tiles") for word in _words(typed, "rewards", f"x{multiplier}")]
    most, left = components.numbers.rewards.per_pile, components.numbers.rewards_left(players)
    if len(piles) != len(names.PILE_KINDS) or sum(piles) != left or not all(0 <= pile <= most for pile in piles):
        raise NotationError(f"expected three numbers from 0 to {most} that add up to {left}, not {quoted(typed)}")
    return piles


def ask_draw(ask: Ask, position: Position) -> list[Colour]:
    """Asks place by place, but a line may hold the workers of several. `undo` takes back a line."""
    places = list(_places(position))
    say(f"Draw {counted(len(places), 'worker')}, and type their colours: w, y, r, g, blu and bla will do.")
    lines: list[list[Colour]] = []
    while len(drawn := [colour for line in lines for colour in line]) < len(places):
        to_come = places[len(drawn) :]
        try:
            typed = ask(
                f"{to_come[0]}, {counted(to_come.count(to_come[0]), 'worker')}> ", word_completions(names.COLOURS)
            )
            line = [read_colour(spelt_out(word, names.COLOURS)) for word in _words(typed, "draw")]
            if len(line) > len(to_come):
                raise NotationError(f"this draw has room for {counted(len(to_come), 'more worker')}, not {len(line)}")
            for colour, count in Counter(drawn + line).items():
                if count > position.bag[colour]:
                    raise NotationError(
                        f"the bag held {counted(position.bag[colour], f'{colour} worker')}, not {count}"
                    )
            lines += [line] * bool(line)
        except Undo:
            if not lines:
                raise
            lines.pop()
        except NipponError as error:
            complain(error)
    return drawn


def _places(position: Position) -> Iterator[str]:
    """Where each worker of the draw goes."""
    for slot, row, workers in refills(position):
        if slot is not None:
            yield from [f"slot {slot + 1} ({', '.join(actions_on(slot))})"] * workers
        elif row is not None:
            yield from [f"row {row + 1}"] * workers


def _words(typed: str, *heading: str) -> list[str]:
    """A record's line will do too, so its first words are dropped."""
    words = typed.replace(",", " ").split()
    for word in heading:
        words = words[words[:1] == [word] :]
    return words
