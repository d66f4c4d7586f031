"""Turns as messages, and back."""

from nippon.api.messages.enums import ACHIEVEMENTS, ACTIONS, COLOURS, PRODUCTS, REWARD_KINDS, TRACKS
from nippon.engine import NotationError, Product, Turn, parse_turn
from nippon.engine.turns.notation import MAX_TURN_LENGTH
from nippon.engine.turns.turn import Delivery, Placement, Reward
from nippon.v1 import turn_pb2 as pb


def turn_to_message(turn: Turn) -> pb.Turn:
    products = PRODUCTS.numbers
    message = pb.Turn(action=ACTIONS.numbers[turn.action], worker=COLOURS.numbers[turn.worker], steps=turn.steps)
    if turn.factory:
        message.factory = turn.factory
    if turn.achievement:
        message.achievement = ACHIEVEMENTS.numbers[turn.achievement]
    for track in turn.upgrades_before:
        message.upgrades_before.append(TRACKS.numbers[track])
    for region in turn.regions:
        message.regions.append(region)
    for product in turn.products:
        message.products.append(products[product])
    for place in turn.machines:
        message.machines.append(pb.MachineStep(product=products[place]) if place else pb.MachineStep(spare=True))
    for delivery in turn.deliveries:
        message.deliveries.append(_delivery_to_message(delivery))
    for tile in turn.placements:
        sends_back = products[tile.sends_back] or None
        message.placements.add(city=tile.city, product=products[tile.product], value=tile.value, sends_back=sends_back)
    if turn.reward:
        message.reward.kind = REWARD_KINDS.numbers[turn.reward.kind]
        message.reward.multiplier = turn.reward.multiplier
        if turn.reward.achievement:
            message.reward.achievement = ACHIEVEMENTS.numbers[turn.reward.achievement]
    for track in turn.upgrades_after:
        message.upgrades_after.append(TRACKS.numbers[track])
    return message


def _delivery_to_message(delivery: Delivery) -> pb.Delivery:
    products = PRODUCTS.numbers
    if all(delivery.products) and not delivery.wild_goods:
        return pb.Delivery(contract=delivery.contract, products=[products[name] for name in delivery.products])
    supplies = [
        pb.Supply(product=products[name], wild_goods=count) if name else pb.Supply(wild=True, wild_goods=count)
        for name, count in delivery.supplies
    ]
    return pb.Delivery(contract=delivery.contract, supplies=supplies)


def turn_from_message(message: pb.Turn) -> Turn:
    """The turn as it was given, or `NotationError`. Only a position can say whether it is legal."""
    if message.ByteSize() > MAX_TURN_LENGTH:
        raise NotationError(f"a turn may have at most {MAX_TURN_LENGTH} bytes, not {message.ByteSize()}")
    if message.notation:
        if others := [field.name for field, _ in message.ListFields() if field.name != "notation"]:
            raise NotationError(f"a turn has either notation or other fields, but this has notation and {others[0]}")
        return parse_turn(message.notation)
    products = PRODUCTS.words
    return Turn(
        action=ACTIONS.words[message.action] if message.action else None,
        worker=COLOURS.words[message.worker] if message.worker else None,
        steps=message.steps,
        factory=message.factory.lower() or None,
        regions=tuple(message.regions),
        products=tuple(products[number] for number in message.products),
        machines=tuple(map(_machine_place, message.machines)),
        deliveries=tuple(map(_delivery, message.deliveries)),
        placements=tuple(map(_placement, message.placements)),
        reward=_reward(message.reward) if message.reward.ByteSize() else None,
        upgrades_before=tuple(TRACKS.words[number] for number in message.upgrades_before),
        upgrades_after=tuple(TRACKS.words[number] for number in message.upgrades_after),
        achievement=ACHIEVEMENTS.words[message.achievement] if message.achievement else None,
    )


def _machine_place(step: pb.MachineStep) -> Product | None:
    return None if step.spare else PRODUCTS.words[step.product]


def _delivery(delivery: pb.Delivery) -> Delivery:
    products = PRODUCTS.words
    if not delivery.supplies:
        return Delivery(delivery.contract, tuple(products[number] for number in delivery.products))
    if delivery.products:
        raise NotationError(f"the delivery for contract {delivery.contract} has products and supplies; give only one")
    supplies = [(None if each.wild else products[each.product], each.wild_goods) for each in delivery.supplies]
    return Delivery.of(delivery.contract, supplies)


def _placement(tile: pb.Placement) -> Placement:
    sends_back = PRODUCTS.words[tile.sends_back] if tile.sends_back else None
    return Placement(tile.city.lower(), PRODUCTS.words[tile.product], tile.value, sends_back)


def _reward(reward: pb.Reward) -> Reward:
    achievement = ACHIEVEMENTS.words[reward.achievement] if reward.achievement else None
    return Reward(REWARD_KINDS.words[reward.kind], reward.multiplier, achievement)
