"""What a turn gains in VP, or in the places and tiles that bring VP, and another turn does not."""

from collections.abc import Iterator

from nippon.advice.reasons.aftermath import Aftermath
from nippon.advice.reasons.facts import Fact
from nippon.common.text import listed
from nippon.engine import names
from nippon.engine.explain.words import ORDINALS
from nippon.engine.records.vp_sources import ACHIEVEMENT_SOURCES
from nippon.engine.table.scores import RegionScore
from nippon.engine.turns.turn import covered_achievement
from nippon.search.forecasts import best_rival


def score_gains(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    for find in (_places, _ships, _scoring, _vp_at_once, _achievements):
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
    before, when = own.start.regions(own.start.next_scoring), _scoring_words(own)
    own_vp, others_vp = (sum(region.seats[own.seat].place_vp for region in each.regions) for each in (own, other))
    for old, new, its in zip(before, own.regions, other.regions, strict=True):
        was, now, otherwise = (each.seats[own.seat] for each in (old, new, its))
        if now.place_vp > was.place_vp and now.place_vp != otherwise.place_vp:
            words = f"takes {place_words(new, own.seat)} in region {new.region}{_taken_from(own, old, new)}"
            worth = f"{now.place_vp} VP instead of {was.place_vp}" if was.place_vp else f"{now.place_vp} VP"
            more = max(1, min(now.place_vp - otherwise.place_vp, own_vp - others_vp))
            yield Fact("regions", words, more / 2, "regions", f"{words}, worth {worth} at {when}")
        elif was.influence < now.influence != otherwise.influence:
            words = f"raises {own.people.whose(own.seat)} influence in region {new.region} to {now.influence}"
            yield Fact("regions", words, min(2, (now.influence - otherwise.influence) / 2), "regions")
        for seat, (rivals_old, rivals) in enumerate(zip(old.seats, new.seats, strict=True)):
            lost = min(rivals_old.place_vp, its.seats[seat].place_vp) - rivals.place_vp
            if seat != own.seat and lost > 0 and now.place_vp <= otherwise.place_vp:
                place = f"down to {place_words(new, seat)} in" if rivals.place else "out of"
                words = f"pushes {own.people.name(seat)} {place} region {new.region}"
                yield Fact("regions", words, lost / 2, "regions", f"{words}, which costs {lost} VP at {when}")


def _taken_from(own: Aftermath, old: RegionScore, new: RegionScore) -> str:
    place = new.seats[own.seat].place
    losers = [
        seat
        for seat, (was, now) in enumerate(zip(old.seats, new.seats, strict=True))
        if was.place == place != now.place
    ]
    return f" from {listed(map(own.people.name, losers), 'and')}" if losers else ""


def _ships(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    before, gained = own.start.regions(own.start.next_scoring), {}
    for old, new, its in zip(before, own.regions, other.regions, strict=True):
        if (vp := new.seats[own.seat].ship_vp) > max(old.seats[own.seat].ship_vp, its.seats[own.seat].ship_vp):
            gained[new.region] = vp - its.seats[own.seat].ship_vp
    if gained and own.turn.regions:
        where = f"region{'s' * (len(gained) > 1)} {listed(gained, 'and')}"
        words = f"puts {'ships' if len(gained) > 1 else 'a ship'} in {where}, where {own.people.does(own.seat, 'have')}"
        words += " a place that makes ships score"
        with_vp = f"{words} {sum(gained.values())} VP more at {_scoring_words(own)}"
        yield Fact("ships", words, sum(gained.values()), "ships", with_vp)


def scoring_fact(own: Aftermath, to_the_mover: bool) -> Iterator[Fact]:
    """That the turn brings a scoring, if that favours the mover, or else if it favours a rival."""
    paid = [sum(region.seats[seat].vp for region in own.regions) for seat in range(own.start.position.players)]
    rival = best_rival(paid, own.seat)
    first, second = (own.seat, rival) if to_the_mover else (rival, own.seat)
    if paid[first] > paid[second]:
        words = f"brings the {ORDINALS[own.start.next_scoring - 1]} scoring now"
        pays = listed((f"{own.people.name(seat)} {paid[seat]} VP" for seat in (first, second)), "and")
        ahead = f"{words}, with {own.people.name(first)} ahead on the map"
        yield Fact("scoring", ahead, (paid[first] - paid[second]) / 2, "regions", f"{words}, which pays {pays}")


def _scoring(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    if own.brings_scoring and not other.brings_scoring:
        yield from scoring_fact(own, to_the_mover=True)
    elif own.board.position.table.final_turns_left and not other.board.position.table.final_turns_left:
        yield Fact("scoring", "starts the last three laps", 2)


def _vp_at_once(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    more = own.vp_at_once - max(0, other.vp_at_once)
    contracts, its = ({each.contract for each in turn.deliveries} for turn in (own.turn, other.turn))
    if contracts and contracts != its:
        words = f"fulfils contract{'s' * (len(contracts) > 1)} {listed(sorted(contracts), 'and')}"
        with_vp = f"{words} for {own.vp_at_once} VP" if more > 0 else ""
        yield Fact("contracts", words, max(more, len(contracts) - len(its)), "contracts", with_vp)
    elif more > 0:
        yield Fact("bonuses", "", more, "bonuses", f"earns {own.vp_at_once} VP at once")


def _achievements(own: Aftermath, other: Aftermath) -> Iterator[Fact]:
    whose = own.people.whose(own.seat)
    for old, new, its in zip(own.start.achievements, own.board.achievements, other.board.achievements, strict=True):
        source, name = ACHIEVEMENT_SOURCES[new.achievement], f"{new.achievement} achievement"
        if covered_achievement(own.turn) == new.achievement and new.multiplier != its.multiplier:
            words = f"puts x{new.multiplier} on the {name}"
            with_vp = f"{words}, worth {new.vp} VP{' so far' if own.game_left else ''}" if new.vp else words
            more = (new.multiplier - its.multiplier) * (new.units + 3 * own.game_left)
            yield Fact("cover", words, more, source, with_vp)
        elif (
            other.turn.reward
            and other.turn.reward.achievement == new.achievement
            and new.multiplier < its.multiplier
            and _could_be_higher(own, its.multiplier)
        ):
            words = f"keeps the {name} free for a higher tile"
            yield Fact("free", words, 4 * own.game_left, source, words)
        elif new.vp > max(old.vp, its.vp):
            yield Fact(source, "", new.vp - its.vp, source, f"raises {whose} {name} from {old.vp} to {new.vp} VP")


def _could_be_higher(own: Aftermath, multiplier: int) -> bool:
    """Whether the other turn's reward is not the highest that is left."""
    piles = zip(names.MULTIPLIERS, own.board.position.table.rewards, strict=True)
    return own.game_left > 0.2 and any(higher > multiplier and any(left) for higher, left in piles)
