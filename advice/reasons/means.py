"""What a turn gains for the turns to come, and another turn does not."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter

from nippon.advice.reasons.aftermath import Aftermath
from nippon.advice.reasons.facts import Fact, yen_worth
from nippon.common.text import counted, listed
from nippon.engine import Action, PlayerBoard, Product, names
from nippon.engine.explain.words import factory_text, vehicles_text
from nippon.engine.names import Track


def means_gains(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    if own.game_left:
        for find in (_factory, _knowledge, _incomes, _machines, _goods, _stock, _reward, _pieces, _worker):
            yield from find(own, other)


def _factory(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    if not (factory := own.turn.factory) or factory == other.turn.factory:
        return
    product = names.product_of(factory)
    if other.turn.factory and own.numbers.level(product) == own.numbers.level(names.product_of(other.turn.factory)):
        yield Fact("factory", f"gets {factory_text(factory, own.numbers)}", 7)
        return
    tiles = own.numbers.level(product).influence
    words = f"adds a {product} factory, whose goods place tiles of {min(tiles)} to {max(tiles)}"
    yield Fact("factory", words, 3 + 4 * own.game_left)


def _knowledge(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    step, its_step = own.board.own.knowledge_step, other.board.own.knowledge_step
    if step <= own.start.own.knowledge_step or step == its_step:
        return
    whose, was, now = own.people.whose(own.seat), own.start.outlook.knowledge, own.board.outlook.knowledge
    needs = {
        product: own.numbers.level(product).knowledge
        for product in names.PRODUCTS
        if not own.board.own.factory_for(product)
    }
    reached = max((need for need in needs.values() if was < need <= now), default=None)
    its = other.board.outlook.knowledge
    if reached and not reached <= its < min((need for need in needs.values() if need > reached), default=its + 1):
        products = listed(product for product, need in needs.items() if need == reached)
        words = f"raises {whose} knowledge to {now}, enough for a {products} factory"
        yield Fact("knowledge", words, (2 + 4 * own.game_left) * (step > its_step))
    else:
        what_for = _stars(own, Track.KNOWLEDGE) or _still_short(own, needs)
        words = f"climbs to step {step} of the knowledge track{what_for}"
        yield Fact("knowledge", words, (step - its_step) * (0.3 + own.game_left))


def _stars(own: Aftermath, track: Track) -> str:
    """If the turn has reached more of them."""
    stars = getattr(own.numbers.tracks, track).stars
    was, now = stars[own.start.own.step(track)], stars[own.board.own.step(track)]
    return f", which has {counted(now, 'star')}" if now > was else ""


def _still_short(own: Aftermath, needs: dict[Product, int]) -> str:
    """Like ", 2 short of a silk or paper factory", if the mover's knowledge is enough for none that it lacks."""
    least, step = min(needs.values(), default=0), own.board.own.knowledge_step
    enough = [at for at, value in enumerate(own.numbers.tracks.knowledge.values) if value >= least]
    if not enough or enough[0] <= step:
        return ""
    return f", {enough[0] - step} short of a {listed(each for each in needs if needs[each] == least)} factory"


def _incomes(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    whose, old, new, its = own.people.whose(own.seat), own.start.outlook, own.board.outlook, other.board.outlook
    consolidations = 4 * own.game_left
    if old.yen_income < new.yen_income != its.yen_income:
        worth = consolidations * yen_worth(new.yen_income - its.yen_income, own.numbers)
        yield Fact("income", f"raises {whose} income from {old.yen_income} to {new.yen_income} yen", worth)
    if old.coal_income < new.coal_income != its.coal_income:
        worth = consolidations * 0.6 * (new.coal_income - its.coal_income)
        yield Fact("coal track", f"raises {whose} coal income from {old.coal_income} to {new.coal_income}", worth)
    elif own.start.own.coal_step < (step := own.board.own.coal_step) != other.board.own.coal_step:
        worth = (step - other.board.own.coal_step) * (0.3 + own.game_left)
        yield Fact("coal track", f"climbs to step {step} of the coal track{_stars(own, Track.COAL)}", worth)


def _machines(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    def machines(of: Aftermath) -> dict[str, int]:
        had = {factory.product: factory.machine for factory in of.start.own.factories}
        more = {factory.product: factory.machine - had.get(factory.product, 0) for factory in of.board.own.factories}
        return {product: steps for product, steps in more.items() if steps}

    added, its = machines(own), machines(other)
    if added and added != its and not own.turn.factory:
        more = listed((f"{steps} more {product}" for product, steps in added.items()), "and")
        lead = sum(added.values()) - sum(its.values())
        worth = max(lead, 0.5 * (lead == 0)) * (1 + 3 * own.game_left)
        yield Fact("machines", f"adds machines that make {more} with every run", worth)


def _goods(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    def made(of: Aftermath) -> dict[Product, int]:
        had = {factory.product: factory.goods for factory in of.start.own.factories}
        now = {factory.product: factory.goods for factory in of.board.own.factories}
        return {product: now[product] - had[product] for product in of.turn.products}

    def value(goods: dict[Product, int]) -> float:
        return sum(count * _price(own, product) for product, count in goods.items())

    if (goods := made(own)) and goods != made(other):
        words = f"makes {listed((f'{count} {product}' for product, count in goods.items()), 'and')}"
        yield Fact("goods", words, max(0.5, value(goods) - value(made(other))))


def _price(own: Aftermath, product: Product) -> float:
    return 0.6 + 0.4 * own.numbers.level_of(product)


def _goods_of(product: Product, board: PlayerBoard) -> int:
    return factory.goods if (factory := board.factory_for(product)) else 0


def _stock(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    new, its = own.board.own, other.board.own
    if own.turn.action is Action.CONSOLIDATE and other.turn.action is not Action.CONSOLIDATE:
        if new.yen > its.yen or new.coal > its.coal:
            words = f"restocks {own.people.name(own.seat)} with {new.yen} yen and {new.coal} coal"
            yield Fact("stock", words, yen_worth(new.yen - its.yen, own.numbers) / 2 + 0.4 * (new.coal - its.coal))
        return
    yield from _more(own, other, "yen", "yen", attrgetter("yen"), yen_worth(1, own.numbers))
    yield from _more(own, other, "coal", "coal", attrgetter("coal"), 0.6)
    yield from _more(own, other, "wild good", "wild goods", attrgetter("wild_goods"), 1)
    for fact in _more(own, other, "blueprint", "blueprints", attrgetter("blueprints"), 0.5):
        can_upgrade = its.blueprints < own.numbers.costs.upgrade_blueprints <= new.blueprints
        yield fact._replace(words=f"{fact.words}, enough for an upgrade") if can_upgrade else fact
    if own.turn.action is other.turn.action and own.turn.action in (Action.EXPORT, Action.MARKET):
        for product in names.PRODUCTS:
            yield from _more(own, other, product, product, partial(_goods_of, product), _price(own, product))


def _more(
    own: Aftermath, other: Aftermath, noun: str, plural: str, count: Callable[[PlayerBoard], int], price: float
) -> Iterator[Fact]:
    was, now, others = count(own.start.own), count(own.board.own), count(other.board.own)
    if now > was >= others and own.turn.action is not Action.CONSOLIDATE:
        yield Fact(noun, f"brings in {counted(now - was, noun, plural)}", (now - was) * price)
    elif now > others:
        share = 1 if own.turn.action is other.turn.action else 0.2  # the other turn bought something with it
        words = f"leaves {own.people.name(own.seat)} {counted(now - others, f'more {noun}', f'more {plural}')}"
        yield Fact(noun, words, share * (now - others) * price)


def _reward(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    reward, its = own.turn.reward, other.turn.reward
    if reward and reward.achievement and reward.multiplier > (its.multiplier if its else 0):
        yield Fact("cover", f"takes an x{reward.multiplier} reward", reward.multiplier - (its.multiplier if its else 1))


def _pieces(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    action, regions = own.turn.action, sorted(own.turn.regions)
    if action in (Action.SHIPS, Action.TRAINS) and (action, regions) != (other.turn.action, sorted(other.turn.regions)):
        yield Fact("pieces", f"builds {vehicles_text(action.removesuffix('s'), regions)}", 0.4)


def _worker(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    colour, its = own.turn.worker, other.turn.worker
    if not colour or not its or colour == its:
        return
    words = f"takes a {colour} worker"
    if (saved := other.board.outlook.wage_bill - own.board.outlook.wage_bill) > 0:
        words += f", which adds nothing to {own.people.whose(own.seat)} wages"
        yield Fact("wages", words, yen_worth(saved, own.numbers))
    elif own.turn.action is other.turn.action:
        left = sum(slot.count(colour) for slot in own.board.position.table.slots)
        yield Fact("colour", f"{words}, with {left or 'no'} more of that colour on the slots", 0.1)
