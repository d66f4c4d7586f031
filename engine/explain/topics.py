"""The rules in a few lines a topic, with the numbers of one set and one number of players."""

from collections.abc import Iterable
from typing import NamedTuple

from nippon.common.text import counted, listed
from nippon.engine import names
from nippon.engine.components import Components
from nippon.engine.components.schema import Numbers
from nippon.engine.explain.words import ORDINALS, actions_on, gains_text
from nippon.engine.names import Action

_SPELLINGS = {
    "turns": "turn",
    "rules": "turn",
    "actions": "turn",
    "upgrades": "upgrade",
    "blueprints": "upgrade",
    "factories": "invest",
    "factory": "invest",
    "goods": "produce",
    "coal": "mines",
    "mine": "mines",
    "machines": "machinery",
    "ship": "ships",
    "train": "trains",
    "contracts": "export",
    "influence": "market",
    "tiles": "market",
    "income": "consolidate",
    "wages": "consolidate",
    "reward": "rewards",
    "bag": "workers",
    "draw": "workers",
    "marker": "workers",
    "score": "scoring",
    "regions": "scoring",
    "end": "achievements",
}


class Topic(NamedTuple):
    name: str  # one word; each action is a topic
    title: str
    text: str  # plain sentences, a paragraph to a line


def topic_name(word: str) -> str:
    """The name of the topic that covers a word of the game, like `export` for `contracts`. Any other stays itself."""
    return _SPELLINGS.get(word, word)


def topics(components: Components, players: int) -> tuple[Topic, ...]:
    numbers = components.numbers
    return (
        _turn(numbers),
        _track(numbers, Action.KNOWLEDGE, "knowledge", "Better factories need more knowledge."),
        _track(numbers, Action.MINES, "coal", "Consolidate gives you that much coal, and factories run on it."),
        _invest(numbers),
        _produce(numbers),
        _machinery(numbers),
        _transport(numbers, players, Action.SHIPS, _ships_pay(numbers)),
        _transport(numbers, players, Action.TRAINS, _trains_add(numbers)),
        _export(numbers),
        _market(numbers, players),
        _consolidate(numbers),
        _rewards(numbers),
        _upgrade(numbers),
        _workers(numbers),
        _scoring(numbers, players),
        _achievements(numbers),
    )


def _topic(name: str, title: str, *paragraphs: str) -> Topic:
    return Topic(str(name), title, "\n".join(paragraphs))


def _action(action: Action, *paragraphs: str) -> Topic:
    return _topic(action, f"{action.title()}, with a worker from slot {names.slot_of(action) + 1}", *paragraphs)


def _series(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))


def _by_level(numbers: Numbers, wording: str, key: str) -> str:
    def words(value: int | tuple[int, ...]) -> str:
        return wording.format(listed(value) if isinstance(value, tuple) else value)

    levels = (level for _, level in sorted(numbers.levels.items()) if level.products)
    return "; ".join(f"{words(getattr(level, key))} for {listed(level.products, 'and')}" for level in levels)


def _turn(numbers: Numbers) -> Topic:
    slots = "; ".join(f"{slot + 1}: {listed(actions_on(slot))}" for slot in range(names.WORKER_SLOTS))
    return _topic(
        "turn",
        "A turn",
        "Take one worker from a slot and do an action that the slot shows, or Consolidate. You may upgrade before "
        f"and after. With {counted(numbers.workers.max_held, 'worker')} you must Consolidate.",
        f"The slots are {slots}. A worker's colour matters only for wages.",
        "The most VP wins. They come mainly from three scorings of the map, and from the achievements at the end.",
    )


def _track(numbers: Numbers, action: Action, name: str, purpose: str) -> Topic:
    track = getattr(numbers.tracks, name)
    return _action(
        action,
        f"Buy 1, 2 or 3 steps on the {name} track for {listed(numbers.costs.track_steps)} yen.",
        f"From step 0 its values are {_series(track.values)}. {purpose}",
        f"Its stars count for the {name} achievement: {_series(track.stars)}.",
    )


def _invest(numbers: Numbers) -> Topic:
    return _action(
        Action.INVEST,
        f"Pay {numbers.costs.factory} yen for a factory, and gain its bonus. You may have one for each product.",
        f"It needs knowledge: {_by_level(numbers, '{}', 'knowledge')}. A blueprint makes up each point that you lack.",
        f"Your spare machines move onto it, up to +{names.BEST_MACHINE}.",
    )


def _produce(numbers: Numbers) -> Topic:
    return _action(
        Action.PRODUCE,
        f"Run 1 to {names.MOST_PER_ACTION} different factories. Each makes 1 good, and 1 or 2 more with a machine.",
        f"A run costs {_by_level(numbers, '{} coal', 'coal')}.",
        f"A factory holds {counted(numbers.goods.storage, 'good')}, and a full one can't run.",
    )


def _machinery(numbers: Numbers) -> Topic:
    return _action(
        Action.MACHINERY,
        f"Buy 1 to {names.MOST_PER_ACTION} machine steps at {numbers.costs.machine} yen each. A step raises one of "
        f"your factories to +1 or +{names.BEST_MACHINE}, and it makes that many more goods with each run.",
        "Only when no factory can be raised is a step kept as a spare, for your next factory. You can't buy beyond "
        f"{names.MACHINE_LIMIT} steps in all.",
    )


def _transport(numbers: Numbers, players: int, action: Action, purpose: str) -> Topic:
    spaces = counted(numbers.for_players(players).transport_spaces, "space")
    return _action(
        action,
        f"Build 1 to {names.MOST_PER_ACTION} of your {names.PIECES} {action} at {numbers.costs.transport} yen each, in "
        f"different regions. A region has {spaces} for everybody's ships and trains.",
        purpose,
        "Each pair of a ship and a train clears a column. The columns give, in order, "
        f"{listed(numbers.transport.column_income, 'and')} income steps.",
    )


def _ships_pay(numbers: Numbers) -> str:
    places = numbers.transport.ship_places
    if not places:
        return f"At a scoring each ship pays {numbers.transport.ship_vp} VP."
    where = f"where you are {listed(ORDINALS[:places])}"
    return f"At a scoring each ship pays {numbers.transport.ship_vp} VP in a region {where}."


def _trains_add(numbers: Numbers) -> str:
    where = ", if you have a tile there" * numbers.transport.trains_need_tile
    return f"Each train adds {numbers.transport.train_influence} influence in its region{where}."


def _export(numbers: Numbers) -> Topic:
    contracts = {number: numbers.contract(number) for number in names.CONTRACTS}
    return _action(
        Action.EXPORT,
        f"Fulfil 1 to {names.MOST_PER_ACTION} of your contracts; each can be fulfilled once. Each of its amounts of "
        "goods comes from a different factory. Wild goods, if you have any, stand in for any goods.",
        *(f"{n}: {'+'.join(map(str, each.goods))} for {gains_text(each)}." for n, each in contracts.items()),
    )


def _market(numbers: Numbers, players: int) -> Topic:
    room = counted(numbers.for_players(players).tiles_per_city, "tile")
    bonuses = zip(names.REGIONS, numbers.regions.bonus, strict=True)
    return _action(
        Action.MARKET,
        f"Place 1 to {names.MOST_PER_ACTION} influence tiles in one region, each on a city's slot for a product.",
        f"1, 2 or 3 goods of that product place a tile of {_by_level(numbers, '{}', 'influence')}. You must have it in "
        f"hand; you own {listed(numbers.influence.tiles, 'and')}.",
        "A higher tile sends the one on its slot back to its owner. "
        f"A city holds {room}; one more must beat the lowest, which goes back.",
        f"Each tile gains a bonus: {'; '.join(f'{gains_text(bonus)} in region {n}' for n, bonus in bonuses)}.",
    )


def _consolidate(numbers: Numbers) -> Topic:
    return _topic(
        Action.CONSOLIDATE,
        "Consolidate, instead of taking a worker",
        "Discard your yen and coal, and take those of your income and coal tracks. Goods and blueprints stay.",
        "Take the reward that your workers have earned, if any.",
        f"Pay {numbers.costs.wage} yen in wages for each colour among your workers, and lose "
        f"{numbers.costs.unpaid_wage_vp} VP for each that you can't pay. The workers go back to the bag.",
    )


def _rewards(numbers: Numbers) -> Topic:
    rewards, bonus = numbers.rewards, numbers.rewards.bonus
    earned = [f"x{best} with {counted(held, 'worker')}" for held, best in enumerate(rewards.best_multiplier) if best]
    return _topic(
        "rewards",
        "Rewards",
        f"With Consolidate you must take a reward, if one is left that you have earned: up to {listed(earned)}.",
        f"By its kind it gains {bonus.yen} yen, {bonus.coal} coal or {counted(bonus.blueprints, 'blueprint')}. Then it "
        "covers one of your bare achievements for good, and multiplies it at the end.",
        f"Once no reward tile at all is left, there are {counted(rewards.extra_tiles, 'extra x2 tile')}, with no gain.",
    )


def _upgrade(numbers: Numbers) -> Topic:
    return _topic(
        "upgrade",
        "Upgrades",
        f"Pay {counted(numbers.costs.upgrade_blueprints, 'blueprint')} for one step on the income, coal or knowledge "
        "track: before or after your main move, as often as you like.",
    )


def _workers(numbers: Numbers) -> Topic:
    return _topic(
        "workers",
        "Workers and the marker",
        "When a slot is emptied, the topmost row with workers moves into it. With no such row, the slots are filled up "
        f"to {numbers.workers.per_slot} and the rows anew from the bag, and the marker moves on by one.",
        "Consolidate tops up the rows, while the top one has workers.",
        f"Spaces {listed(names.SCORING_SPACES, 'and')} bring the first and second scoring. From space "
        f"{names.GOLDEN_SPACE} everybody has {names.FINAL_LAPS} more turns; then come the third scoring and the end.",
    )


def _scoring(numbers: Numbers, players: int) -> Topic:
    pays = zip(ORDINALS, numbers.for_players(players).region_vp, strict=False)
    return _topic(
        "scoring",
        "Scoring the map",
        "In each region the players are ranked by the values of their tiles. The foreign companies are ranked too, by "
        f"the numbers on the empty slots. {_trains_add(numbers)}",
        f"The places pay {'; '.join(f'{_series(vp)} VP at the {which} scoring' for which, vp in pays)}. Those who "
        "tie share their places' VP, rounded down.",
        _ships_pay(numbers),
    )


def _achievements(numbers: Numbers) -> Topic:
    units, transport = numbers.achievements, numbers.transport
    bare = dict(units.uncovered)
    each = _series(f"x{times} for {name}" for name, times in bare.items())
    uncovered = f"x{units.uncovered.yen}" if len(set(bare.values())) == 1 else each
    return _topic(
        "achievements",
        "The end, and the achievements",
        "After the third scoring, discard your yen, take your income and pay wages. Each achievement then pays its "
        f"units times its tile; a bare one pays {uncovered}.",
        f"yen: a unit for each {units.yen_per_unit} held.",
        f"ships: {_series(transport.ship_stars)}, for 0 to {names.PIECES} built.",
        f"trains: {_series(transport.train_stars)}, likewise.",
        f"regions: {_series(units.region_units)}, for tiles in 0 to {len(names.REGIONS)} regions.",
        f"machines: each factory at +{names.BEST_MACHINE}.",
        "factories: each of level 2 or 3.",
        "coal and knowledge: the stars at your step.",
        f"contracts: a unit for each {units.contracts_per_unit} fulfilled.",
    )
