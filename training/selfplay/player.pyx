"""One game of the search against itself, written down as training samples, one for each turn."""

from libc.math cimport INFINITY, expf, logf
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.chance cimport Random, random_below, random_fraction
from nippon.engine.rules.flow cimport draw_at_random
from nippon.engine.rules.state cimport DRAW, END_TURN, GAME_OVER, MAX_SEATS, STEP_LIMIT, TURN_LIMIT, Components, State
from nippon.search.mcts.game cimport MAX_TURN_STEPS, is_last_turn
from nippon.search.mcts.nodes cimport Node, child_count, first_child
from nippon.search.mcts.root.dispatch cimport Root
from nippon.search.mcts.root.scope cimport Scope
from nippon.search.mcts.update cimport Tally
from nippon.search.mcts.walker cimport Walker
from nippon.search.network.features cimport describe_seats
from nippon.search.network.features.appraisal cimport Appraisal, appraise
from nippon.search.network.features.contests cimport strongest_rival
from nippon.search.network.features.layout cimport InputRow
from nippon.search.network.inference cimport NetworkJudge
from nippon.search.network.kernels.format cimport INPUTS
from nippon.search.network.ledger cimport SOURCES, Ledger, apply_and_enter, enter_promises
from nippon.search.network.traits cimport list_traits, open_decision
from nippon.search.network.traits.lists cimport MOST_TRAITS, Decision, Traits

from collections import namedtuple

import numpy as np


cdef enum:
    OPTIONS = 48  # the steps on offer at all choices of one turn; later choices that don't fit are left out
    NO_CHOICE = 15  # marks an unused option
    WHOLE_WIN = 12  # two, three and four seats can share it
    WHOLE_SHARE = 254

cdef struct Sample:
    float vp[MAX_SEATS]  # the value's target
    float promised[MAX_SEATS]
    float sources[SOURCES]  # the target of one seat, beyond what the table promises
    uint8_t won[MAX_SEATS]  # of WHOLE_WIN: how the game ended, but for exploration
    uint8_t seats, mover, source_seat
    int8_t inputs[MAX_SEATS][INPUTS]
    uint8_t choice[OPTIONS]  # which choice of the turn each option belongs to
    uint8_t share[OPTIONS]  # the policy's target, of WHOLE_SHARE, rounded at random
    uint8_t kinds[OPTIONS][MOST_TRAITS]
    int8_t amounts[OPTIONS][MOST_TRAITS]
    uint8_t padding[1]

SAMPLE = np.dtype([
    ("vp", "f4", MAX_SEATS), ("promised", "f4", MAX_SEATS), ("sources", "f4", SOURCES), ("won", "u1", MAX_SEATS),
    ("seats", "u1"), ("mover", "u1"), ("source_seat", "u1"), ("inputs", "i1", (MAX_SEATS, INPUTS)),
    ("choice", "u1", OPTIONS), ("share", "u1", OPTIONS), ("kinds", "u1", (OPTIONS, MOST_TRAITS)),
    ("amounts", "i1", (OPTIONS, MOST_TRAITS)), ("padding", "u1", 1),
])
SampleScales = namedtuple("SampleScales", "no_choice whole_win whole_share")
SCALES = SampleScales(NO_CHOICE, WHOLE_WIN, WHOLE_SHARE)
assert SAMPLE.itemsize == sizeof(Sample)

cdef struct Pick:  # a whole first turn
    float score
    const Node* end
    int length
    const Node* path[MAX_TURN_STEPS]

cdef float PRIOR_MEMORY = 0.6  # of the old policy in its target; below 1, so that no step is ruled out for ever
cdef float WILD_TURNS = 0.02  # the share of turns that are picked with no regard to their value
cdef float WILD_TEMPERATURE = 100
cdef float LOOSE_OPENINGS = 0.4  # the share of games whose first turns are picked loosely, so that other plans are met
cdef float OPENING_LOOSENESS = 8  # times the temperature
cdef int OPENING_LAPS = 3
cdef float SOURCE_DECAY = 0.9  # the lambda of the sources' targets

cdef struct TurnLedgers:
    Ledger promised, forecast, gained  # before the turn, and by it


cdef class SelfPlayer:
    """`temperature` loosens the choice of turns, and `policy_temperature` the policy's target. Both are in utility."""

    cdef Root root
    cdef Walker walker
    cdef NetworkJudge judge
    cdef Appraisal appraisal
    cdef int loose_turns
    cdef object tuning
    cdef int iterations
    cdef bint one_turn
    cdef float trace_decay, temperature, policy_temperature
    cdef Random random
    cdef float best[TURN_LIMIT][MAX_SEATS]  # the VP that the search expected of the best turn, and of the one played
    cdef float played[TURN_LIMIT][MAX_SEATS]
    cdef TurnLedgers ledgers[TURN_LIMIT]

    def __init__(self, tuning, *, int iterations, bint one_turn, trace_decay, temperature, policy_temperature):
        self.root, self.tuning = Root(8 << 20), tuning
        self.iterations, self.one_turn = max(1, iterations), one_turn
        self.trace_decay, self.temperature, self.policy_temperature = trace_decay, temperature, policy_temperature

    def play(self, Cursor start not None, NetworkJudge judge not None, uint64_t seed):
        samples = np.empty(TURN_LIMIT, SAMPLE)
        cdef uint8_t[::1] raw = samples.view(np.uint8)
        cdef State state = start.state
        cdef int turns = 0
        self.walker, self.judge = Walker(self.root.tree, judge, self.tuning, seed), judge
        self.root.start(Scope(start), self.walker, self.iterations, 1)
        self.random = Random(~seed)
        appraise(self.root.box, &self.appraisal)
        self.loose_turns = OPENING_LAPS * self.root.box.seats if random_fraction(&self.random) < LOOSE_OPENINGS else 0
        with nogil:
            while state.phase != GAME_OVER:
                self.play_turn(&state, turns, <Sample*>&raw[0] + turns)
                turns += 1
            self.set_targets(&state, turns, <Sample*>&raw[0])
            self.set_sources(turns, <Sample*>&raw[0])
        return samples[:turns].copy()

    cdef void play_turn(self, State* state, int turn, Sample* sample) noexcept nogil:
        cdef const Components* box = self.root.box
        cdef const Node* node = &self.root.beginnings[0].top
        cdef float temperature = self.temperature * (OPENING_LOOSENESS if turn < self.loose_turns else 1)
        cdef bint wild = random_fraction(&self.random) < WILD_TURNS
        cdef Pick best, played, way
        cdef int index, count, leader, options = 0, choice = 0
        self.root.one_turn = self.one_turn or is_last_turn(state)
        self.root.wanted = self.iterations if self.root.one_turn else 1  # any turn that is judged may be played
        self.root.plant(state, self.walker, False)
        while self.root.run_batch(self.walker):
            pass
        best.score = played.score = -INFINITY
        way.length = 0
        self.pick(node, &way, 0, &best)
        self.pick(node, &way, WILD_TEMPERATURE if wild else temperature, &played)
        read_vp(&self.root.turns[best.end.link - 1].tally, self.best[turn])
        read_vp(&self.root.turns[played.end.link - 1].tally, self.played[turn])
        leader = self.describe(state, &self.ledgers[turn], sample)
        for index in range(played.length):
            count = child_count(node.children)
            if count > 1 and options + count <= OPTIONS and choice < NO_CHOICE:
                if self.describe_choice(state, node, leader, sample, options):
                    memset(&sample.choice[options], choice, count)
                    options += count
                    choice += 1
            node = played.path[index]
            apply_and_enter(state, box, node.step, &self.ledgers[turn].gained)
        if state.phase == DRAW:
            draw_at_random(state, box, &self.random)

    cdef int describe(self, const State* state, TurnLedgers* ledgers, Sample* sample) noexcept nogil:
        """Returns the mover's strongest rival."""
        cdef const Components* box = self.root.box
        cdef InputRow rows[MAX_SEATS]
        cdef int promised[MAX_SEATS]
        cdef int seat, index
        describe_seats(state, box, &self.appraisal, rows, promised)
        memset(sample, 0, sizeof(Sample))
        memset(sample.choice, NO_CHOICE, OPTIONS)
        sample.seats, sample.mover, sample.source_seat = box.seats, state.mover, random_below(&self.random, box.seats)
        for seat in range(box.seats):
            sample.promised[seat] = promised[seat]
            for index in range(INPUTS):
                sample.inputs[seat][index] = rows[seat].values[index]
        memset(ledgers, 0, sizeof(TurnLedgers))
        enter_promises(state, box, &ledgers.promised)
        self.judge.enter_forecast(state, &ledgers.forecast)
        return strongest_rival(box, promised, state.mover)

    cdef void pick(self, const Node* node, Pick* way, float temperature, Pick* found) noexcept nogil:
        """Find the turn with the best value, after Gumbel noise. Values that rest on few visits count for less."""
        cdef const Node* child
        cdef int index
        for index in range(child_count(node.children)):
            child = &self.root.tree.nodes[first_child(node.children) + index]
            if child.visits:
                way.path[way.length] = child
                way.length += 1
                if child.step != END_TURN:
                    self.pick(child, way, temperature, found)
                elif child.link:
                    way.end = child
                    way.score = child.value + self.root.tuning.visit_weight * self.root.spread * logf(child.visits)
                    way.score -= temperature * logf(-logf(random_fraction(&self.random)))
                    if way.score > found.score:
                        found[0] = way[0]
                way.length -= 1

    cdef float worth(self, const Node* node) noexcept nogil:
        """A visited step's value: that of the most visited way to end the turn, or in a one-turn search the best."""
        cdef const Node* child
        cdef const Node* favourite = &self.root.tree.nodes[first_child(node.children)]
        cdef float best = -INFINITY
        cdef int index
        if node.step == END_TURN or not child_count(node.children):
            return node.value
        for index in range(child_count(node.children)):
            child = &self.root.tree.nodes[first_child(node.children) + index]
            if child.visits and self.root.one_turn:
                best = max(best, self.worth(child))
            if child.visits > favourite.visits:
                favourite = child
        return best if self.root.one_turn else self.worth(favourite)

    cdef bint describe_choice(
        self, const State* state, const Node* node, int leader, Sample* sample, int first
    ) noexcept nogil:
        """The target moves the prior towards the steps that turned out well. False if too little was tried."""
        cdef const Node* children = &self.root.tree.nodes[first_child(node.children)]
        cdef float logits[STEP_LIMIT]
        cdef float share, mean = 0, top = -INFINITY, total = 0
        cdef Decision decision
        cdef Traits traits
        cdef int index, tried = 0
        for index in range(child_count(node.children)):
            if children[index].visits:
                logits[index] = self.worth(&children[index])
                mean += logits[index]
                tried += 1
        if tried < 2:
            return False
        for index in range(child_count(node.children)):
            logits[index] = (logits[index] if children[index].visits else mean / tried) / self.policy_temperature
            logits[index] += PRIOR_MEMORY * logf(children[index].prior)
            top = max(top, logits[index])
        for index in range(child_count(node.children)):
            total += expf(logits[index] - top)
        open_decision(&decision, state, self.root.box, &self.appraisal, leader)
        for index in range(child_count(node.children)):
            share = WHOLE_SHARE * expf(logits[index] - top) / total
            sample.share[first + index] = <int>(share + random_fraction(&self.random))
            list_traits(&decision, children[index].step, &traits)
            memcpy(sample.kinds[first + index], traits.kinds, traits.count)
            memcpy(sample.amounts[first + index], traits.amounts, traits.count)
        return True

    cdef void set_targets(self, const State* end, int turns, Sample* samples) noexcept nogil:
        """TD(lambda) returns over the search's values, corrected wherever the best turn was not the one played.

        Who won is corrected too. Otherwise the network would learn that leads are thrown away, and be too unsure.
        """
        cdef float target[MAX_SEATS]
        cdef float unspoilt[MAX_SEATS]
        cdef int turn, seat, seats = self.root.box.seats
        for seat in range(seats):
            target[seat] = unspoilt[seat] = end.players[seat].vp
        for turn in reversed(range(turns)):
            for seat in range(seats):
                target[seat] = self.best[turn][seat] + self.trace_decay * (target[seat] - self.played[turn][seat])
                unspoilt[seat] += self.best[turn][seat] - self.played[turn][seat]
                samples[turn].vp[seat] = target[seat]
            share_win(unspoilt, seats, samples[turn].won)

    cdef void set_sources(self, int turns, Sample* samples) noexcept nogil:
        """TD(lambda) returns over the network's own forecasts."""
        cdef const TurnLedgers* ledgers
        cdef float ahead
        cdef int turn, seat, source
        for seat in range(self.root.box.seats):
            for source in range(SOURCES):
                ahead = 0
                for turn in reversed(range(turns)):
                    ledgers = &self.ledgers[turn]
                    ahead += ledgers.gained.vp[seat][source]
                    if samples[turn].source_seat == seat:
                        samples[turn].sources[source] = ahead - ledgers.promised.vp[seat][source]
                    ahead += (1 - SOURCE_DECAY) * (ledgers.forecast.vp[seat][source] - ahead)


cdef void share_win(const float* vp, int seats, uint8_t* shares) noexcept nogil:
    cdef float best = -INFINITY
    cdef int seat, winners = 0
    for seat in range(seats):
        best = max(best, vp[seat])
    for seat in range(seats):
        winners += vp[seat] > best - 0.5
    for seat in range(seats):
        shares[seat] = WHOLE_WIN // winners if vp[seat] > best - 0.5 else 0


cdef void read_vp(const Tally* tally, float* vp) noexcept nogil:
    cdef int seat
    for seat in range(MAX_SEATS):
        vp[seat] = tally.vp[seat] / tally.count
