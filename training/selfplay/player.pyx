"""One game of the search against itself, written down as training samples, one for each turn."""

from libc.math cimport INFINITY, expf, logf
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.bits cimport has
from nippon.engine.rules.chance cimport Random, random_below, random_fraction
from nippon.engine.rules.flow cimport draw_at_random
from nippon.engine.rules.state cimport DRAW, GAME_OVER, MAX_SEATS, STEP_LIMIT, TURN_LIMIT, Components, State
from nippon.search.mcts.game cimport is_last_turn
from nippon.search.mcts.root.candidates cimport Candidate
from nippon.search.mcts.root.dispatch cimport Root
from nippon.search.mcts.root.proposals cimport StepNode
from nippon.search.mcts.root.scope cimport Scope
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

cdef float VISIT_WEIGHT = 0.5  # what e times the visits count for in a pick, in standard deviations of the utilities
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
        cdef const StepNode* node = &self.root.beginnings[0].top
        cdef float temperature = self.temperature * (OPENING_LOOSENESS if turn < self.loose_turns else 1)
        cdef bint wild = random_fraction(&self.random) < WILD_TURNS
        cdef int index, leader, options = 0, choice = 0
        self.root.one_turn = self.one_turn or is_last_turn(state)
        self.root.wanted = self.iterations if self.root.one_turn else 1  # any turn that is judged may be played
        self.root.plant(state, self.walker, turn > 0)
        while self.root.run_batch(self.walker):
            pass
        cdef const Candidate* best = self.best_candidate()
        cdef const Candidate* played = self.pick(best, WILD_TEMPERATURE if wild else temperature)
        for index in range(MAX_SEATS):
            self.best[turn][index], self.played[turn][index] = best.estimate.vp[index], played.estimate.vp[index]
        leader = self.describe(state, &self.ledgers[turn], sample)
        for index in range(played.turn.count):
            if node != NULL and node.child_count > 1 and options + node.child_count <= OPTIONS and choice < NO_CHOICE:
                if self.describe_choice(state, node, played, index, leader, sample, options):
                    memset(&sample.choice[options], choice, node.child_count)
                    options += node.child_count
                    choice += 1
            node = child_by(node, played.turn.steps[index], index == played.minor_at)
            apply_and_enter(state, box, played.turn.steps[index], &self.ledgers[turn].gained)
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

    cdef const Candidate* best_candidate(self) noexcept nogil:
        """The one that a player would be shown."""
        cdef Candidate** ranked = self.root.candidates.ranked
        self.root.list_results(1)
        while ranked[0].listing != self.root.candidates.listing:
            ranked += 1
        return ranked[0]

    cdef const Candidate* pick(self, const Candidate* best, float temperature) noexcept nogil:
        """A softmax over the utilities, by Gumbel noise, in which a candidate with few visits is less likely."""
        cdef const Candidate* candidate
        cdef const Candidate* picked = best
        cdef float score, best_score = -INFINITY, visit_worth = VISIT_WEIGHT * self.walker.spread
        cdef int place
        for place in range(self.root.candidates.count):
            candidate = self.root.candidates.ranked[place]
            score = min(candidate.utility, best.utility) + visit_worth * logf(min(candidate.visits, best.visits))
            score -= temperature * logf(-logf(random_fraction(&self.random)))
            if score > best_score:
                picked, best_score = candidate, score
        return picked

    cdef int find_worths(self, const Candidate* played, int taken, float* worths) noexcept nogil:
        """For each step that follows so many of the turn played, the utility of the most visited candidate with it, or
        of equally visited ones the best. Returns the set of these steps.
        """
        cdef int64_t most[STEP_LIMIT]
        cdef const Candidate* candidate
        cdef const uint8_t* steps
        cdef int place, index, step, found = 0
        for place in range(self.root.candidates.count):
            candidate, index = self.root.candidates.ranked[place], 0
            steps = &candidate.turn.steps[0]
            while index < taken and (steps[index] == played.turn.steps[index] or index == played.minor_at):
                index += 1
            step = steps[index]
            if index == taken and (not has(found, step) or candidate.visits > most[step]):
                found, most[step], worths[step] = found | 1 << step, candidate.visits, candidate.utility
        return found

    cdef bint describe_choice(
        self, const State* state, const StepNode* node, const Candidate* played, int taken, int leader, Sample* sample,
        int first,
    ) noexcept nogil:
        """The target moves the prior towards the steps that turned out well. False if too little was tried."""
        cdef const StepNode* children = node.children
        cdef float worths[STEP_LIMIT]
        cdef float logits[STEP_LIMIT]
        cdef float share, mean = 0, top = -INFINITY, total = 0
        cdef Decision decision
        cdef Traits traits
        cdef int index, tried = 0, found = self.find_worths(played, taken, worths)
        for index in range(node.child_count):
            if has(found, children[index].step):
                mean += worths[children[index].step]
                tried += 1
        if tried < 2:
            return False
        for index in range(node.child_count):
            logits[index] = worths[children[index].step] if has(found, children[index].step) else mean / tried
            logits[index] = logits[index] / self.policy_temperature + PRIOR_MEMORY * logf(children[index].prior)
            top = max(top, logits[index])
        for index in range(node.child_count):
            total += expf(logits[index] - top)
        open_decision(&decision, state, self.root.box, &self.appraisal, leader)
        for index in range(node.child_count):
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


cdef const StepNode* child_by(const StepNode* node, int step, bint is_narrowed) noexcept nogil:
    """Where a minor choice was narrowed, its likeliest step stands for all. NULL where a full tree has ended."""
    cdef int index
    for index in range(node.child_count if node != NULL else 0):
        if is_narrowed or node.children[index].step == step:
            return &node.children[index]
    return NULL
