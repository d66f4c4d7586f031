"""What a turn gets for its mover that another turn does not."""

from collections.abc import Iterator

from nippon.advice.reasons.aftermath import Aftermath
from nippon.advice.reasons.facts import Fact, yen_worth
from nippon.common.text import counted, listed
from nippon.engine import Action, names
from nippon.engine.explain.words import ORDINALS, effects_text
from nippon.engine.records.vp_sources import ACHIEVEMENT_SOURCES
from nippon.engine.table.scores import RegionScore
from nippon.engine.turns.turn import covered_achievement


def gains(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    for find in (_places, _influence, _ships, _scoring, _vp_at_once, _achievements):
        yield from find(own, other)
    if own.game_left:
        for find in (_factory, _knowledge, _incomes, _machines, _goods, _stock, _reward, _worker):
            yield from find(own, other)


def place_words(region: RegionScore, seat: int) -> str:
    """Like "joint first place". The seat is ranked."""
    own = region.seats[seat]
    assert own.place
    rivals = [each.influence for at, each in enumerate(region.seats) if at != seat and each.place]
    return f"{'joint ' if own.influence in (region.foreign, *rivals) else ''}{ORDINALS[own.place - 1]} place"


def _scoring_words(own: Aftermath) -> str:
    if own.start.next_scoring == len(names.SCORING_SPACES) + 1:
        return "the final scoring"
    return "the scoring that it brings" if own.brings_scoring else "the next scoring"


def _places(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    before = own.start.regions(own.start.next_scoring)
    for old, new, its in zip(before, own.regions, other.regions, strict=True):
        was, now = old.seats[own.seat].place_vp, new.seats[own.seat].place_vp
        if now > was and now != its.seats[own.seat].place_vp:
            worth = f"{now} VP instead of {was}" if was else f"{now} VP"
            words = f"takes {place_words(new, own.seat)} in region {new.region}, worth {worth} at {_scoring_words(own)}"
            yield Fact("regions", words, now - min(now, its.seats[own.seat].place_vp), "regions")
            continue
        for seat, (rivals_old, rivals) in enumerate(zip(old.seats, new.seats, strict=True)):
            lost = rivals_old.place_vp - rivals.place_vp
            if seat != own.seat and lost > 0 and rivals.place_vp < its.seats[seat].place_vp:
                words = f"costs {own.people.name(seat)} {lost} VP in region {new.region} at {_scoring_words(own)}"
                yield Fact("regions", words, lost, "regions")


def _influence(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    before = own.start.regions(own.start.next_scoring)
    for old, new, its in zip(before, own.regions, other.regions, strict=True):
        was, now = old.seats[own.seat].influence, new.seats[own.seat].influence
        if now > max(was, its.seats[own.seat].influence):
            words = f"raises {own.people.whose(own.seat)} influence in region {new.region} from {was} to {now}"
            yield Fact("regions", words, min(2.5, (now - its.seats[own.seat].influence) / 2))


def _ships(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    was, now, its = (
        sum(region.seats[own.seat].ship_vp for region in regions)
        for regions in (own.start.regions(own.start.next_scoring), own.regions, other.regions)
    )
    if now > max(was, its):
        words = f"makes {own.people.whose(own.seat)} ships worth {now} VP at {_scoring_words(own)}"
        yield Fact("ships", words, 2 * (now - its), "ships")


def _scoring(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    if own.brings_scoring and not other.brings_scoring:
        paid = [sum(region.seats[seat].vp for region in own.regions) for seat in range(len(own.regions[0].seats))]
        rival = max((seat for seat in range(len(paid)) if seat != own.seat), key=paid.__getitem__)
        if paid[own.seat] > paid[rival]:
            pays = listed((f"{own.people.name(seat)} {paid[seat]} VP" for seat in (own.seat, rival)), "and")
            words = f"brings the {ORDINALS[own.start.next_scoring - 1]} scoring now, which pays {pays}"
            yield Fact("scoring", words, paid[own.seat] - paid[rival], "regions")
    elif own.board.position.table.final_turns_left and not other.board.position.table.final_turns_left:
        yield Fact("scoring", "starts the last three laps", 2)


def _vp_at_once(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    if own.vp_at_once > 0 and own.vp_at_once != other.vp_at_once:
        is_export = own.turn.action is Action.EXPORT
        words = f"earns {own.vp_at_once} VP at once"
        if is_export:
            words = f"earns {own.vp_at_once} VP from {counted(len(own.turn.deliveries), 'contract')}"
        if own.vp_at_once > other.vp_at_once or other.turn.action is own.turn.action:
            worth = own.vp_at_once - max(0, other.vp_at_once)
            yield Fact("vp", words, worth, "contracts" if is_export else "bonuses")


def _achievements(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    whose = own.people.whose(own.seat)
    for old, new, its in zip(own.start.achievements, own.board.achievements, other.board.achievements, strict=True):
        source, name = ACHIEVEMENT_SOURCES[new.achievement], f"{new.achievement} achievement"
        if covered_achievement(own.turn) == new.achievement and new.multiplier != its.multiplier:
            worth = f", worth {new.vp} VP{' so far' if own.game_left else ''}" if new.vp else ""
            more = (new.multiplier - its.multiplier) * (new.units + 3 * own.game_left)
            yield Fact("cover", f"puts x{new.multiplier} on the {name}{worth}", more, source)
        elif new.vp > max(old.vp, its.vp):
            yield Fact(source, f"raises {whose} {name} from {old.vp} to {new.vp} VP", new.vp - its.vp, source)


def _factory(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    if not (factory := own.turn.factory) or factory == other.turn.factory:
        return
    product = names.product_of(factory)
    if other.turn.factory and own.numbers.level(product) == own.numbers.level(names.product_of(other.turn.factory)):
        bonus = effects_text(own.numbers.factories[factory], when_built="")
        yield Fact("factory", f"gets the {factory} factory ({bonus})", 4)
        return
    tiles = own.numbers.level(product).influence
    count = len(own.board.own.factories)
    nth = f"a {ORDINALS[count - 1]} factory" if count <= len(ORDINALS) else "the last factory"
    words = f"gives {own.people.name(own.seat)} {nth}, whose {product} can place tiles of {min(tiles)} to {max(tiles)}"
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
    reached = [product for product, need in needs.items() if was < need <= now]
    if reached and now != other.board.outlook.knowledge:
        best = [product for product in reached if needs[product] == max(map(needs.__getitem__, reached))]
        words = f"raises {whose} knowledge to {now}, enough for a {listed(best)} factory"
        yield Fact("knowledge", words, (2 + 4 * own.game_left) * (step > its_step))
    else:
        words = f"climbs to step {step} of the knowledge track"
        yield Fact("knowledge", words, (step - its_step) * (0.3 + own.game_left))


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
        yield Fact("coal track", f"climbs to step {step} of the coal track", worth)


def _machines(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    def machines(of: Aftermath) -> dict[str, int]:
        had = {factory.product: factory.machine for factory in of.start.own.factories}
        more = {factory.product: factory.machine - had.get(factory.product, 0) for factory in of.board.own.factories}
        return {product: steps for product, steps in more.items() if steps}

    added, its = machines(own), machines(other)
    if added and added != its:
        more = listed((f"{steps} more {product}" for product, steps in added.items()), "and")
        lead = sum(added.values()) - sum(its.values())
        worth = max(lead, 0.5 * (lead == 0)) * (1 + 3 * own.game_left)
        yield Fact("machines", f"adds machines that make {more} with every run", worth)


def _goods(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    def made(of: Aftermath) -> dict[str, int]:
        had = {factory.product: factory.goods for factory in of.start.own.factories}
        now = {factory.product: factory.goods for factory in of.board.own.factories}
        return {product: now[product] - had[product] for product in of.turn.products}

    def value(goods: dict[str, int]) -> float:
        return sum(count * (0.6 + 0.4 * own.numbers.level_of(names.Product(each))) for each, count in goods.items())

    if (goods := made(own)) and goods != made(other):
        words = f"makes {listed((f'{count} {product}' for product, count in goods.items()), 'and')}"
        yield Fact("goods", words, max(0.5, value(goods) - value(made(other))))


def _stock(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    who, old, new, its = own.people.name(own.seat), own.start.own, own.board.own, other.board.own
    if own.turn.action is Action.CONSOLIDATE and other.turn.action is not Action.CONSOLIDATE:
        if new.yen > its.yen or new.coal > its.coal:
            worth = yen_worth(new.yen - its.yen, own.numbers) / 2 + 0.4 * (new.coal - its.coal)
            yield Fact("stock", f"restocks {who} with {new.yen} yen and {new.coal} coal", worth)
        return
    stocks = (
        ("yen", "yen", old.yen, new.yen, its.yen, yen_worth(1, own.numbers)),
        ("coal", "coal", old.coal, new.coal, its.coal, 0.6),
        ("blueprint", None, old.blueprints, new.blueprints, its.blueprints, 0.5),
        ("good", None, own.start.goods, own.board.goods, other.board.goods, 0.8),
    )
    for noun, plural, was, now, others, price in stocks:
        if now <= others or (noun == "good" and own.turn.action is Action.PRODUCE):
            continue
        if now > was >= others and own.turn.action is not Action.CONSOLIDATE:
            yield Fact(noun, f"brings in {counted(now - was, noun, plural)}", (now - was) * price)
        else:
            share = 1 if own.turn.action is other.turn.action else 0.2  # the other turn bought something with it
            words = f"leaves {who} {counted(now - others, f'more {noun}', plural and f'more {plural}')}"
            yield Fact(noun, words, share * (now - others) * price)


def _reward(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    reward, its = own.turn.reward, other.turn.reward
    if reward and reward.achievement and reward.multiplier > (its.multiplier if its else 0):
        yield Fact("cover", f"takes an x{reward.multiplier} reward", reward.multiplier - (its.multiplier if its else 1))


def _worker(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    colour, its = own.turn.worker, other.turn.worker
    if not colour or not its or colour == its:
        return
    whose = own.people.whose(own.seat)
    if (saved := other.board.outlook.wage_bill - own.board.outlook.wage_bill) > 0:
        yield Fact(
            "wages", f"takes a {colour} worker, which adds nothing to {whose} wages", yen_worth(saved, own.numbers)
        )
        return
    left, its_left = (
        sum(slot.count(each.turn.worker) for slot in each.board.position.table.slots) for each in (own, other)
    )
    if left > its_left:
        yield Fact("colour", f"takes a {colour} worker, with {left} more of that colour on the slots", 0.3)
