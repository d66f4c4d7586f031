"""What a turn wastes, pays or allows that a better turn does not."""

from collections.abc import Iterator

from nippon.advice.reasons.aftermath import Aftermath
from nippon.advice.reasons.facts import Fact, yen_worth
from nippon.advice.reasons.plans import deed
from nippon.advice.reasons.scores import place_words, scoring_fact
from nippon.common.text import counted, listed
from nippon.engine import Action
from nippon.engine.turns.turn import parts_of

_ONE_PART = {
    Action.KNOWLEDGE: "one knowledge step",
    Action.MINES: "one coal step",
    Action.MACHINERY: "one machine step",
    Action.SHIPS: "one ship",
    Action.TRAINS: "one train",
    Action.PRODUCE: "one factory's run",
    Action.EXPORT: "one contract",
    Action.MARKET: "one tile",
}


def costs(own: Aftermath, better: Aftermath) -> Iterator[Fact]:
    for find in (_unpaid_wages, _bad_scoring, _reply, _little_done):
        yield from find(own, better)
    if own.game_left:
        for find in (_discards, _small_reward, _wage_bill, _follow_up, _blueprints):
            yield from find(own, better)


def _unpaid_wages(own: Aftermath, better: Aftermath) -> Iterator[Fact]:
    if own.vp_at_once < min(0, better.vp_at_once):
        with_vp = f"loses {-own.vp_at_once} VP for unpaid wages"
        yield Fact("wages", "leaves wages unpaid", -own.vp_at_once, "unpaid_wages", with_vp)


def _bad_scoring(own: Aftermath, better: Aftermath) -> Iterator[Fact]:
    if own.brings_scoring and not better.brings_scoring:
        yield from scoring_fact(own, to_the_mover=False)


def _reply(own: Aftermath, better: Aftermath) -> Iterator[Fact]:
    """A place that a rival is expected to take after this turn, and not after the better one."""
    scoring = own.start.next_scoring
    rivals_turns = own.start.position.players - 1
    replies = [each for each in own.replies[:rivals_turns] if each.turn.action in (Action.MARKET, Action.TRAINS)]
    if not replies or own.brings_scoring or len(better.replies) < rivals_turns:
        return
    otherwise = better.replies[rivals_turns - 1].after.region_scores(scoring)
    for before, _, after in replies:
        rival = before.seat_to_move
        for old, new, its in zip(before.region_scores(scoring), after.region_scores(scoring), otherwise, strict=True):
            standing = new.seats[rival]
            if (gain := standing.place_vp - max(old.seats[rival].place_vp, its.seats[rival].place_vp)) > 0:
                words = f"lets {own.people.name(rival)} take {place_words(new, rival)} in region {new.region}"
                yield Fact("reply", words, gain / 2, "regions")


def _little_done(own: Aftermath, better: Aftermath) -> Iterator[Fact]:
    action = own.turn.action
    if action in _ONE_PART and parts_of(own.turn) == 1 and parts_of(better.turn) > 1:
        yield Fact("little", f"spends the whole action on {_ONE_PART[action]}", 2)


def _discards(own: Aftermath, better: Aftermath) -> Iterator[Fact]:
    if own.turn.action is Action.CONSOLIDATE and better.turn.action is not Action.CONSOLIDATE:
        yen, coal = own.start.own.yen, own.start.own.coal - own.start.kept_coal
        if lost := [f"{amount} {noun}" for amount, noun in ((yen, "yen"), (coal, "coal")) if amount]:
            yield Fact("stock", f"discards {listed(lost, 'and')}", yen_worth(yen, own.numbers) + 0.6 * coal)


def _small_reward(own: Aftermath, better: Aftermath) -> Iterator[Fact]:
    now, later = own.start.outlook.best_multiplier, better.board.outlook.best_multiplier
    if own.turn.action is Action.CONSOLIDATE and better.turn.worker and later > now:
        taken = f"settles for an x{own.turn.reward.multiplier} reward" if own.turn.reward else "gets no reward"
        if any(map(any, own.start.position.table.rewards[later - 2 : later - 1])):
            yield Fact("reward", f"{taken}, one worker short of an x{later}", 2.5)


def _wage_bill(own: Aftermath, better: Aftermath) -> Iterator[Fact]:
    more = own.board.outlook.wage_bill - own.start.outlook.wage_bill
    if more > 0 and better.turn.worker and better.board.outlook.wage_bill <= own.start.outlook.wage_bill:
        words = f"adds {more} yen to {own.people.whose(own.seat)} wages with a {own.turn.worker} worker"
        yield Fact("wages", words, yen_worth(more, own.numbers))


def _follow_up(own: Aftermath, better: Aftermath) -> Iterator[Fact]:
    """The mover's next turn after the better one, if this one leaves too little for it."""
    if not better.follow_up:
        return
    before, turn, after = better.follow_up
    if turn.action in (own.turn.action, Action.CONSOLIDATE) or after.winners:
        return
    old, new, left = before.table.players[own.seat], after.table.players[own.seat], own.board.own
    for noun, has, cost in (("yen", left.yen, old.yen - new.yen), ("coal", left.coal, old.coal - new.coal)):
        if has < cost:
            stock = f"{has} {noun}, too little" if has else f"no {noun}"
            yield Fact("follow-up", f"leaves {stock} to {deed(turn)} next", 3)


def _blueprints(own: Aftermath, better: Aftermath) -> Iterator[Fact]:
    upgrades = own.turn.upgrades_before or own.turn.upgrades_after
    spent = own.start.own.blueprints - own.board.own.blueprints
    if own.turn.factory and not upgrades and spent > 0 and own.board.own.blueprints < better.board.own.blueprints:
        yield Fact("blueprint", f"pays {counted(spent, 'blueprint')} for the knowledge that it lacks", 0.6 * spent)
