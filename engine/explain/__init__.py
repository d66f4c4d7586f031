"""Why a turn matters: a sentence, and its consequences as data and text. All come from playing it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from nippon.common.text import counted
from nippon.engine import names
from nippon.engine.components.schema import Once
from nippon.engine.explain.clock import next_scoring
from nippon.engine.explain.words import ORDINALS, effects_text, sentence
from nippon.engine.names import Action, RewardKind, Track
from nippon.engine.position import Position
from nippon.engine.turns.turn import Turn

__all__ = ["Consequence", "ConsequenceKind", "Explanation", "explain"]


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


def explain(position: Position, turn: Turn | str) -> Explanation:
    """Explain a whole turn, or raise as `Position.apply` does."""
    change = _Change(position, turn)
    possible = (*change.stock(), *change.industry(), *change.workers(), *change.regions(), *change.scorings())
    changed = [each for each in possible if each.before != each.after]
    return Explanation(sentence(change.turn, change.numbers), (*change.income(), *changed))


class _Change:
    """A turn's start, its move done (`moved`), and its end, which a scoring or the last income may have changed."""

    def __init__(self, start: Position, turn: Turn | str) -> None:
        self.start, self.end = start, start.apply(turn)
        walk = start._walk(turn)
        self.turn, self.moved = walk.turn, start._with(walk.cursor)
        self.seat, self.numbers = start.seat_to_move, start.components.numbers
        self.old, self.new = start.table.players[self.seat], self.moved.table.players[self.seat]

    def of(self, kind: ConsequenceKind, before: int, after: int, text: str, subject: object = "") -> Consequence:
        return Consequence(kind, self.seat, str(subject), before, after, text)

    def stock(self) -> Iterator[Consequence]:
        old, new, turn = self.old, self.new, self.turn
        once = self.numbers.factories[turn.factory].once if turn.factory else Once()
        if turn.action is not Action.CONSOLIDATE:
            yield self.of(
                ConsequenceKind.YEN, old.yen, new.yen, _traded(old.yen, new.yen, "yen", "yen", bool(once.yen))
            )
            yield self.of(ConsequenceKind.COAL, old.coal, new.coal, _traded(old.coal, new.coal, "coal", "coal"))
        upgrades = len(turn.upgrades_before + turn.upgrades_after) * self.numbers.costs.upgrade_blueprints
        gained = new.blueprints - old.blueprints
        both_ways = (upgrades > 0 and gained > -upgrades) or (once.blueprints > 0 and gained < once.blueprints)
        blueprints = _traded(old.blueprints, new.blueprints, "blueprint", net=both_ways)
        yield self.of(ConsequenceKind.BLUEPRINTS, old.blueprints, new.blueprints, blueprints)
        vp = f"Gains {new.vp - old.vp} VP" if new.vp > old.vp else f"Loses {old.vp - new.vp} VP for unpaid wages"
        yield self.of(ConsequenceKind.VP, old.vp, new.vp, vp)

    def income(self) -> Iterator[Consequence]:
        if self.turn.action is not Action.CONSOLIDATE:
            return
        old, new = self.old, self.new
        upgraded = self.start._with(self.start._walk(Turn(upgrades_before=self.turn.upgrades_before)).cursor)
        taken = upgraded.outlook(self.seat).yen_income
        if self.turn.reward and self.turn.reward.kind is RewardKind.YEN:
            taken += self.numbers.rewards.bonus.yen
        wages = f", pays {taken - new.yen} in wages, leaving {new.yen}" if taken != new.yen else ""
        yield self.of(ConsequenceKind.YEN, old.yen, new.yen, _replaced(old.yen, taken, "yen") + wages)
        yield self.of(ConsequenceKind.COAL, old.coal, new.coal, _replaced(old.coal, new.coal, "coal"))

    def industry(self) -> Iterator[Consequence]:
        old, new = self.old, self.new
        if factory := self.turn.factory:
            bonus = effects_text(self.numbers.factories[factory])
            yield self.of(ConsequenceKind.FACTORY, 0, 1, f"The bonus of {factory}: {bonus}", factory)
        for now in new.factories:
            was, product = old.factory_for(now.product), now.product
            goods, machine = (was.goods, was.machine) if was else (0, 0)
            text = _traded(goods, now.goods, f"{product} good")
            yield self.of(ConsequenceKind.GOODS, goods, now.goods, text, product)
            text = f"The {product} machine rises to +{now.machine}"
            yield self.of(ConsequenceKind.MACHINE, machine, now.machine, text, product)
        text = f"Keeps {counted(new.spare_machines, 'spare machine step')}"
        yield self.of(ConsequenceKind.MACHINE, old.spare_machines, new.spare_machines, text, "spare")
        for track in names.TRACKS:
            yield self.of(ConsequenceKind.TRACK, old.step(track), new.step(track), self.track_text(track), track)
        if self.turn.reward and (achievement := self.turn.reward.achievement):
            before, after = getattr(self.numbers.achievements.uncovered, achievement), self.turn.reward.multiplier
            units = self.moved.scores()[self.seat].achievements[names.ACHIEVEMENTS.index(achievement)].units
            text = f"The {achievement} achievement pays x{after}, for {counted(units, 'unit')} so far"
            yield self.of(ConsequenceKind.ACHIEVEMENT, before, after, text, achievement)

    def track_text(self, track: Track) -> str:
        values = getattr(self.numbers.tracks, track).values
        before, after = self.old.step(track), self.new.step(track)
        value = f"from {values[before]} to" if values[before] != values[after] else "still worth"
        unit = " yen" * (track is Track.INCOME)
        return f"The {track} track rises {counted(after - before, 'step')}, {value} {values[after]}{unit}"

    def workers(self) -> Iterator[Consequence]:
        old, new = self.start.outlook(self.seat), self.moved.outlook(self.seat)
        text = f"The next wage bill {_moves(old.wage_bill, new.wage_bill)} yen"
        yield self.of(ConsequenceKind.WAGE_BILL, old.wage_bill, new.wage_bill, text)
        text = (
            f"The next reward can be x{new.best_multiplier}"
            if new.best_multiplier
            else "The next reward needs new workers"
        )
        yield self.of(ConsequenceKind.REWARD, old.best_multiplier, new.best_multiplier, text)

    def regions(self) -> Iterator[Consequence]:
        for old, new in zip(self.start.region_scores(), self.moved.region_scores(), strict=True):
            before, after = old.seats[self.seat].influence, new.seats[self.seat].influence
            text = f"Influence in region {new.region} {_moves(before, after)}"
            yield self.of(ConsequenceKind.INFLUENCE, before, after, text, new.region)
            for seat, (was, now) in enumerate(zip(old.seats, new.seats, strict=True)):
                tied = [new.foreign, *(each.influence for each in new.seats)].count(now.influence) > 1
                place = f"{'joint ' * tied}{ORDINALS[now.place - 1]}" if now.place else "unranked"
                text = f"Seat {seat} becomes {place} in region {new.region}"
                yield Consequence(ConsequenceKind.RANK, seat, str(new.region), was.place or 0, now.place or 0, text)

    def scorings(self) -> Iterator[Consequence]:
        old, new = next_scoring(self.start), next_scoring(self.end)
        scoring, turns = f"the {ORDINALS[old.number - 1]} scoring", new.turns * (new.number == old.number)
        if self.end.winners:
            text = "Ends the game"
        elif turns == 0:
            text = f"Brings {scoring} now"
        elif self.end.table.marker >= names.GOLDEN_SPACE:
            text = f"The game ends after {counted(turns, 'more turn')}"
        else:
            verb = f"Brings {scoring} nearer" if turns < old.turns else f"Puts {scoring} off"
            text = f"{verb}: it can come in {counted(turns, 'turn')}"
        yield self.of(ConsequenceKind.SCORING_DISTANCE, old.turns, turns, text, old.number)
        before, after = self.start.scores()[self.seat].total, self.end.scores()[self.seat].total
        yield self.of(
            ConsequenceKind.SCORE_IF_ENDED, before, after, f"The score if the game ended now {_moves(before, after)}"
        )


def _traded(before: int, after: int, noun: str, plural: str | None = None, net: bool = False) -> str:
    amount = counted(abs(after - before), noun, plural) + " net" * net
    return f"Gains {amount}, making {after}" if after > before else f"Costs {amount}, leaving {after}"


def _replaced(discarded: int, taken: int, noun: str) -> str:
    return f"Discards {discarded} {noun} and takes {taken}" if discarded else f"Takes {taken} {noun}"


def _moves(before: int, after: int) -> str:
    return f"{'rises' if after > before else 'falls'} from {before} to {after}"
