"""Why a turn matters: a sentence, and its consequences as data and text. All come from playing it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache, partial

from nippon.common.text import counted
from nippon.engine import names
from nippon.engine.bridge.figures import Figures, vp_if_ended
from nippon.engine.components import Components
from nippon.engine.explain.clock import in_last_laps, next_scoring
from nippon.engine.explain.options import supply_costs
from nippon.engine.explain.words import ORDINALS, effects_text, sentence
from nippon.engine.names import Action, RewardKind, Track
from nippon.engine.people import NAMELESS, People
from nippon.engine.position import Position
from nippon.engine.stepping import cursor_of, position_at
from nippon.engine.turn_reader import TurnReader
from nippon.engine.turns.turn import Turn, covered_achievement

_PAID_IN_YEN = (Action.KNOWLEDGE, Action.MINES, Action.INVEST, Action.SHIPS, Action.TRAINS, Action.MACHINERY)


class ConsequenceKind(StrEnum):
    """What `before` and `after` count, and what `subject` names, if anything."""

    YEN = auto()
    COAL = auto()
    BLUEPRINTS = auto()
    VP = auto()  # without the scoring that the turn may bring
    GOODS = auto()  # of a product
    MACHINE = auto()  # steps on a product's factory, or "spare"
    TRACK = auto()  # the step on a track
    FACTORY = auto()  # 0 to 1 of a factory's id
    ACHIEVEMENT = auto()  # the multiplier of an achievement
    WAGE_BILL = auto()  # yen due at the next Consolidate
    REWARD = auto()  # the best multiplier that the workers earn; 0 for none
    INFLUENCE = auto()  # in a region
    RANK = auto()  # any seat's place in a region, from 1; 0 for unranked
    SCORING_DISTANCE = auto()  # the fewest turns until scoring "1", "2" or "3"; 0 if this turn brings it
    SCORE_IF_ENDED = auto()  # the final VP if the game ended now
    WILD_GOODS = auto()


@dataclass(frozen=True, slots=True)
class Consequence:
    kind: ConsequenceKind
    seat: int
    subject: str
    before: int
    after: int
    text: str


@dataclass(frozen=True, slots=True)
class Explanation:
    sentence: str
    consequences: tuple[Consequence, ...]  # what changes, and always a Consolidate's yen and coal


def explain(position: Position, turn: Turn | str, people: People = NAMELESS) -> Explanation:
    """Explain a whole turn, or raise as `Position.apply` does."""
    return Explainer(position, people).explain(position.canonical(turn))


class Explainer:
    """Explains any number of turns in one position, whose own figures it works out once. The turns are canonical."""

    def __init__(self, position: Position, people: People = NAMELESS) -> None:
        self.people = people
        self.position, self.seat, self.numbers = position, position.seat_to_move, position.components.numbers
        self.figures = Figures(cursor_of(position), self.seat)
        self.standings, self.next_scoring = self.figures.standings(), next_scoring(position)
        self.vp_if_ended = vp_if_ended(cursor_of(position))[self.seat]
        self.reader, self.sentence = _memory_for(position.components)

    def explain(self, turn: Turn) -> Explanation:
        change = _Change(self, turn)
        consequences = (*change.stock(), *change.industry(), *change.workers(), *change.regions(), *change.scorings())
        return Explanation(self.sentence(change.turn), consequences)


@lru_cache(maxsize=2)
def _memory_for(components: Components) -> tuple[TurnReader, Callable[[Turn], str]]:
    """A turn's steps and its sentence are the same in every position of a set, and most turns come up again."""
    return TurnReader(), lru_cache(maxsize=4096)(partial(sentence, numbers=components.numbers))


class _Change:
    """The mover's figures at a turn's start and with its move done, and its end, when a scoring may have come."""

    def __init__(self, start: Explainer, turn: Turn) -> None:
        self.start, self.seat, self.numbers = start, start.seat, start.numbers
        self.turn, self.steps, end = start.reader.read(start.position, turn)
        self.old, self.new = start.figures, self.figures_after(len(self.steps) - 1)
        self.end = position_at(end, start.position)

    def figures_after(self, steps: int) -> Figures:
        cursor = cursor_of(self.start.position).copy()
        for step in self.steps[:steps]:
            cursor.take(step)
        return Figures(cursor, self.seat)

    def of(self, kind: ConsequenceKind, before: int, after: int, text: str, subject: object = "") -> Consequence:
        return Consequence(kind, self.seat, str(subject), before, after, text)

    def bonus(self, key: str) -> int:
        """How much of a gain the mover's factories pay for this move, if it has one part."""
        once: int = getattr(self.numbers.factories[self.turn.factory].once, key) if self.turn.factory else 0
        return once + self.old.triggered(names.ACTIONS.index(self.turn.action))[key]

    def stock(self) -> Iterator[Consequence]:
        """A change is called net where the turn both pays and gains."""
        old, new, turn = self.old, self.new, self.turn
        if turn.action is Action.CONSOLIDATE:
            yield from self.income()
        else:
            if old.yen != new.yen:
                net = turn.action in _PAID_IN_YEN and self.bonus("yen") > 0
                yield self.of(ConsequenceKind.YEN, old.yen, new.yen, _traded(old.yen, new.yen, "yen", "yen", net))
            if old.coal != new.coal:
                net = turn.action is Action.PRODUCE and self.bonus("coal") > 0
                text = _traded(old.coal, new.coal, "coal", "coal", net)
                yield self.of(ConsequenceKind.COAL, old.coal, new.coal, text)
        if gained := new.blueprints - old.blueprints:
            upgrades = len(turn.upgrades_before + turn.upgrades_after) * self.numbers.costs.upgrade_blueprints
            bonus = self.bonus("blueprints")
            net = (upgrades > 0 and gained > -upgrades) or (bonus > 0 and gained < bonus)
            text = _traded(old.blueprints, new.blueprints, "blueprint", net=net)
            yield self.of(ConsequenceKind.BLUEPRINTS, old.blueprints, new.blueprints, text)
        if gained := new.wild_goods - old.wild_goods:
            paid = sum(cost.wild_goods for each in turn.deliveries for cost in supply_costs(each, self.numbers))
            text = _traded(old.wild_goods, new.wild_goods, "wild good", net=paid > 0 and gained > -paid)
            yield self.of(ConsequenceKind.WILD_GOODS, old.wild_goods, new.wild_goods, text)
        if gained := new.vp - old.vp:
            bonus = self.bonus("vp") if turn.action is Action.CONSOLIDATE else 0
            amount = f"{abs(gained)} VP{' net' if 0 < bonus != gained else ''}"
            text = f"Gains {amount}" if gained > 0 else f"Loses {amount} for unpaid wages"
            yield self.of(ConsequenceKind.VP, old.vp, new.vp, text)

    def income(self) -> Iterator[Consequence]:
        old, new, turn = self.old, self.new, self.turn
        taken = self.figures_after(len(turn.upgrades_before)).yen_income + self.bonus("yen")
        if turn.reward and turn.reward.kind is RewardKind.YEN:
            taken += self.numbers.rewards.bonus.yen
        wages = f", pays {taken - new.yen} in wages, leaving {new.yen}" if taken != new.yen else ""
        yield self.of(ConsequenceKind.YEN, old.yen, new.yen, _replaced(old.yen, taken, "yen") + wages)
        kept = old.kept_coal
        text = _replaced(old.coal - kept, new.coal - kept, "coal") + (f", beside {kept} kept" if kept else "")
        yield self.of(ConsequenceKind.COAL, old.coal, new.coal, text)

    def industry(self) -> Iterator[Consequence]:
        old, new, turn = self.old, self.new, self.turn
        if turn.factory:
            text = f"The bonus of {turn.factory}: {effects_text(self.numbers.factories[turn.factory])}"
            yield self.of(ConsequenceKind.FACTORY, 0, 1, text, turn.factory)
        if (old.goods, old.machines) != (new.goods, new.machines):
            yield from self.factories()
        if old.spare_machines != new.spare_machines:
            text = f"Keeps {counted(new.spare_machines, 'spare machine step')}"
            yield self.of(ConsequenceKind.MACHINE, old.spare_machines, new.spare_machines, text, "spare")
        for track, before, after in zip(names.TRACKS, old.steps, new.steps, strict=True):
            if before != after:
                yield self.of(ConsequenceKind.TRACK, before, after, self.track_text(track, before, after), track)
        if achievement := covered_achievement(turn):
            index = names.ACHIEVEMENTS.index(achievement)
            (_, before), (units, after) = old.achievement(index), new.achievement(index)
            if before != after:
                text = f"The {achievement} achievement pays x{after}, for {counted(units, 'unit')} so far"
                yield self.of(ConsequenceKind.ACHIEVEMENT, before, after, text, achievement)

    def factories(self) -> Iterator[Consequence]:
        for index, product in enumerate(names.PRODUCTS):
            if (before := self.old.goods[index]) != (after := self.new.goods[index]):
                yield self.of(ConsequenceKind.GOODS, before, after, _traded(before, after, f"{product} good"), product)
            if (before := self.old.machines[index]) != (after := self.new.machines[index]):
                text = f"The {product} machine rises to +{after}"
                yield self.of(ConsequenceKind.MACHINE, before, after, text, product)

    def track_text(self, track: Track, before: int, after: int) -> str:
        values = getattr(self.numbers.tracks, track).values
        value = f"from {values[before]} to" if values[before] != values[after] else "still worth"
        unit = " yen" if track is Track.INCOME else ""
        return f"The {track} track rises {counted(after - before, 'step')}, {value} {values[after]}{unit}"

    def workers(self) -> Iterator[Consequence]:
        old, new = self.old, self.new
        if old.wage_bill != new.wage_bill:
            text = f"The next wage bill {_moves(old.wage_bill, new.wage_bill)} yen"
            yield self.of(ConsequenceKind.WAGE_BILL, old.wage_bill, new.wage_bill, text)
        if old.best_multiplier != new.best_multiplier:
            prospect = f"can be x{new.best_multiplier}" if new.best_multiplier else "needs new workers"
            text = f"The next reward {prospect}"
            yield self.of(ConsequenceKind.REWARD, old.best_multiplier, new.best_multiplier, text)

    def regions(self) -> Iterator[Consequence]:
        for region, old, new in zip(names.REGIONS, self.start.standings, self.new.standings(), strict=True):
            if old == new:
                continue
            if (before := old[self.seat][0]) != (after := new[self.seat][0]):
                text = f"Influence in region {region} {_moves(before, after)}"
                yield self.of(ConsequenceKind.INFLUENCE, before, after, text, region)
            for seat, ((_, before, _), (_, after, tied)) in enumerate(zip(old, new, strict=True)):
                if before != after:
                    place = f"{'joint ' if tied else ''}{ORDINALS[after - 1]}" if after else "unranked"
                    text = f"{self.start.people.does(seat, 'become', first=True)} {place} in region {region}"
                    yield Consequence(ConsequenceKind.RANK, seat, str(region), before, after, text)

    def scorings(self) -> Iterator[Consequence]:
        old, new = self.start.next_scoring, next_scoring(self.end)
        if (turns := new.turns if new.number == old.number else 0) != old.turns:
            yield self.of(ConsequenceKind.SCORING_DISTANCE, old.turns, turns, self.clock_text(turns), old.number)
        if (before := self.start.vp_if_ended) != (after := vp_if_ended(cursor_of(self.end))[self.seat]):
            text = f"The score if the game ended now {_moves(before, after)}"
            yield self.of(ConsequenceKind.SCORE_IF_ENDED, before, after, text)

    def clock_text(self, turns: int) -> str:
        old = self.start.next_scoring
        scoring = f"the {ORDINALS[old.number - 1]} scoring"
        if self.end.winners:
            return "Ends the game"
        if turns == 0:
            return f"Brings {scoring} now"
        if in_last_laps(self.end):
            return f"The game ends after {counted(turns, 'more turn')}"
        verb = f"Brings {scoring} nearer" if turns < old.turns else f"Puts {scoring} off"
        return f"{verb}: it can come in {counted(turns, 'turn')}"


def _traded(before: int, after: int, noun: str, plural: str | None = None, net: bool = False) -> str:
    amount = counted(abs(after - before), noun, plural) + " net" * net
    return f"Gains {amount}, making {after}" if after > before else f"Costs {amount}, leaving {after}"


def _replaced(discarded: int, taken: int, noun: str) -> str:
    return f"Discards {discarded} {noun} and takes {taken}" if discarded else f"Takes {taken} {noun}"


def _moves(before: int, after: int) -> str:
    return f"{'rises' if after > before else 'falls'} from {before} to {after}"
