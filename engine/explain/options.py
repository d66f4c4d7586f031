"""Each next choice with what somebody who does not know the components by heart needs: its cost, gain and place."""

from dataclasses import dataclass

from nippon.common.text import counted, listed
from nippon.engine import names
from nippon.engine.bridge.figures import Figures
from nippon.engine.components.schema import Numbers
from nippon.engine.explain.targets import Target, TargetKind, targets
from nippon.engine.explain.words import effects_text, gains_text
from nippon.engine.names import Action, Product, Track
from nippon.engine.position import Position
from nippon.engine.stepping import cursor_of, position_at, walk_turn
from nippon.engine.turns.choices import Choice
from nippon.engine.turns.turn import Delivery, Turn


@dataclass(frozen=True, slots=True)
class Cost:
    """The price of one choice, before anything that it gains. `str(cost)` is like `6000 yen and 1 blueprint`."""

    yen: int = 0
    coal: int = 0
    blueprints: int = 0
    goods: int = 0  # of the target's product
    wild_goods: int = 0

    def __str__(self) -> str:
        parts = [
            (self.yen, f"{self.yen} yen"),
            (self.coal, f"{self.coal} coal"),
            (self.blueprints, counted(self.blueprints, "blueprint")),
            (self.goods, counted(self.goods, "good")),
            (self.wild_goods, counted(self.wild_goods, "wild good")),
        ]
        return listed([text for amount, text in parts if amount] or [""], "and")


@dataclass(frozen=True, slots=True)
class Option(Choice):
    """A choice, described."""

    target: Target
    cost: Cost
    text: str  # what it gives or is for; may be empty


def options(position: Position, partial: Turn | str = "") -> list[Option]:
    """`position.choices(partial)`, in the same order."""
    describer = _Describer(position, partial)
    found = []
    for choice in position.choices(partial):
        target = targets(choice.turn, describer.mover)[-1]
        cost, text = describer.describe(target, choice.turn)
        found.append(Option(choice.label, choice.turn, choice.complete, target, cost, text))
    return found


def preview(position: Position, partial: Turn | str) -> Position:
    """The table in mid-turn, only to be looked at: the turn has not ended, so no slot is refilled."""
    return position_at(walk_turn(position, partial).cursor, position)


def supply_costs(delivery: Delivery, numbers: Numbers) -> list[Cost]:
    """What pays each of the contract's amounts, as far as they are chosen."""
    supplies = zip(delivery.supplies, numbers.contract(delivery.contract).goods, strict=False)
    return [
        Cost(goods=amount - wild_goods, wild_goods=wild_goods) if product else Cost(wild_goods=amount)
        for (product, wild_goods), amount in supplies
    ]


class _Describer:
    """Looks at the table just before a choice. A test holds its prices to what the compiled steps take."""

    def __init__(self, start: Position, partial: Turn | str) -> None:
        self.start, self.now = start, preview(start, partial)
        self.seat, self.numbers = start.seat_to_move, start.components.numbers
        self.mover, self.outlook = self.now.table.players[self.seat], self.now.outlook(self.seat)
        self.figures = Figures(cursor_of(self.now), self.seat)

    def figures_after(self, turn: Turn) -> Figures:
        return Figures(walk_turn(self.start, turn).cursor, self.seat)

    def describe(self, target: Target, turn: Turn) -> tuple[Cost, str]:
        """`turn` ends with the choice of `target`."""
        match target:
            case Target(action=Action() as action):
                return Cost(), self.action_text(action)
            case Target(kind=TargetKind.WORKER):
                held = target.worker in self.mover.workers
                return Cost(), "a colour that you hold" if held else "a new colour for your wages"
            case Target(track=Track() as track):
                return self.track(track, turn)
            case Target(kind=TargetKind.FACTORY | TargetKind.WILD_GOODS) if turn.deliveries:
                return supply_costs(turn.deliveries[-1], self.numbers)[-1], ""
            case Target(factory=str(factory)):
                return self.factory(factory, turn)
            case Target(kind=TargetKind.SPARE_MACHINES):
                return Cost(yen=self.outlook.machine_price), "moves onto your next factory"
            case Target(kind=TargetKind.REGION):
                return Cost() if turn.factory else Cost(yen=self.outlook.transport_price), ""
            case Target(contract=int(contract)):
                return Cost(), f"pays {gains_text(self.numbers.contract(contract))}"
            case Target(product=Product() as product, value=int(value), region=int(region)):
                goods = self.numbers.level(product).influence.index(value) + 1
                return Cost(goods=goods), f"gains {gains_text(self.numbers.regions.bonus[region - 1])}"
            case Target(kind=TargetKind.REWARD):
                bonus = getattr(self.numbers.rewards.bonus, str(target.reward_kind), 0)
                return Cost(), f"gains {bonus} {target.reward_kind}" if bonus else ""
            case Target(kind=TargetKind.ACHIEVEMENT):
                units, _ = self.figures.achievement(names.ACHIEVEMENTS.index(target.achievement))
                return Cost(), f"{counted(units, 'unit')} so far"
        return Cost(), ""

    def action_text(self, action: Action) -> str:
        costs, outlook = self.numbers.costs, self.outlook
        bonus = self.figures.triggered(names.ACTIONS.index(Action.CONSOLIDATE))
        yen, coal = outlook.yen_income + bonus["yen"], self.figures.kept_coal + outlook.coal_income + bonus["coal"]
        wages = f", less {outlook.wage_bill} in wages" if outlook.wage_bill else ""
        return {
            Action.KNOWLEDGE: f"from {min(costs.track_steps)} yen; better factories need knowledge",
            Action.PRODUCE: "spend coal to make goods",
            Action.EXPORT: "deliver goods for contracts",
            Action.INVEST: f"build a factory for {costs.factory} yen",
            Action.MINES: f"from {min(costs.track_steps)} yen; more coal with every Consolidate",
            Action.SHIPS: f"{outlook.transport_price} yen each; they earn VP at scorings",
            Action.MACHINERY: f"{outlook.machine_price} yen a step; factories make more goods",
            Action.TRAINS: f"{outlook.transport_price} yen each; they add influence",
            Action.MARKET: "spend goods to place influence tiles",
            Action.CONSOLIDATE: f"start afresh with {yen} yen and {coal} coal{wages}",
        }[action]

    def track(self, track: Track, turn: Turn) -> tuple[Cost, str]:
        costs, values = self.numbers.costs, getattr(self.numbers.tracks, track).values
        before = values[self.mover.step(track)]
        after = values[self.figures_after(turn).steps[names.TRACKS.index(track)]]
        text = f"the track stays at {after}" if after == before else f"the track goes from {before} to {after}"
        if turn.steps and not turn.upgrades_after:
            return Cost(yen=costs.track_steps[turn.steps - 1]), text
        return Cost(blueprints=costs.upgrade_blueprints), text

    def factory(self, factory: str, turn: Turn) -> tuple[Cost, str]:
        product, effects = names.product_of(factory), self.numbers.factories[factory]
        level = self.numbers.level(product)
        match turn.action:
            case Action.INVEST:
                cost = Cost(yen=self.numbers.costs.factory, blueprints=max(0, level.knowledge - self.outlook.knowledge))
                return cost, f"{effects_text(effects, when_built='')}; needs knowledge {level.knowledge}"
            case Action.PRODUCE:
                cost = Cost(coal=max(0, level.coal - effects.lasting.coal_discount))
                made = sum(self.figures_after(turn).goods) - sum(self.figures.goods)
                return cost, f"makes {counted(made, 'good')}"
            case _:
                return Cost(yen=self.outlook.machine_price), "one more good with every run"
