"""The top of a search: it keeps the candidate turns, and hands the threads batches of iterations below them."""

cimport cython
from cpython.time cimport perf_counter
from libc.math cimport sqrtf
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from nippon.search.mcts.atomics cimport (
    lock_briefly, peek, peek_float, pthread_mutex_destroy, pthread_mutex_init, unlock,
)
from nippon.search.mcts.game cimport (
    MAX_SEATS, Outcome, apply_step, find_action, first_bit, idea_of, is_last_turn, key_of, plan_of, price_of_time,
)
from nippon.search.mcts.nodes cimport GROUP_BITS, Link, Node, node_at
from nippon.search.mcts.powers cimport power
from nippon.search.mcts.root.candidates cimport (
    NAMED, add_leaves, find_or_add, keep_shortlist_only, select_candidate, shortlist,
)
from nippon.search.mcts.root.proposals cimport count_proposal, propose, time_cost
from nippon.search.mcts.stop cimport StopFlag
from nippon.search.mcts.transpositions cimport look_up
from nippon.search.mcts.update cimport add_moments, variance


cdef enum:
    MOST_BEGINNINGS = 256
    MOST_CANDIDATES = 1 << 14
    BYTES_PER_CANDIDATE = sizeof(Candidate) + sizeof(Candidate*)
    LARGEST_BATCH = 64  # the limits are looked at between batches
    OWN_SPREAD_FROM = 8  # visits; a candidate is then explored as a search of it alone would be
    SPARE_CANDIDATES = 32  # that a one-turn search keeps beyond twice those wanted
    VARIANTS_FROM = 8  # visits; a candidate is then tried with the other steps of its minor choice

cdef float WIDENING_POWER = 0.6
cdef float SHOWN_FROM = 0.6  # of the most visits


@cython.final
cdef class Root:
    def __cinit__(self, size_t size_in_bytes):
        cdef int64_t fitting = size_in_bytes // 8 // BYTES_PER_CANDIDATE
        cdef int capacity = max(2 * MOST_BEGINNINGS + SPARE_CANDIDATES, min(fitting, <int64_t>MOST_CANDIDATES))
        cdef size_t own_size = MOST_BEGINNINGS * sizeof(Beginning) + capacity * BYTES_PER_CANDIDATE
        pthread_mutex_init(&self.lock, NULL)
        if size_in_bytes < 3 * own_size:
            raise ValueError("a search needs about 1 MiB at least")
        self.tree, self.beginnings = Tree(size_in_bytes - own_size), <Beginning*>calloc(own_size, 1)
        if self.beginnings == NULL:
            raise MemoryError
        self.candidates.ranked, self.candidates.capacity = <Candidate**>(self.beginnings + MOST_BEGINNINGS), capacity

    def __dealloc__(self):
        free(self.beginnings)
        pthread_mutex_destroy(&self.lock)

    def start(
        self, Scope scope not None, Walker walker not None, int64_t iterations, wanted, bint one_turn=False,
        bint may_keep_tree=False,
    ):
        """Begin a search for `wanted` suggestions, and find a turn for each beginning, whatever the limits.

        `one_turn` judges each first turn once, and looks no further. `may_keep_tree` is for a walker with the judge and
        the settings of the last search, whose tree is then used as far as the game has followed it.
        """
        if walker.tree is not self.tree or walker.judge.compiled is not scope.compiled:
            raise ValueError("the walker belongs to another search")
        if scope.beginning_count > MOST_BEGINNINGS:
            raise ValueError("there are too many beginnings")
        may_keep_tree = may_keep_tree and self.scope is not None and self.scope.compiled is scope.compiled
        self.scope, self.box = scope, walker.box
        self.wanted = max(1, min(wanted, (self.candidates.capacity - SPARE_CANDIDATES) // 2))
        self.one_turn = one_turn or is_last_turn(&scope.state)
        self.limit = max(iterations, scope.beginning_count)
        with nogil:
            self.plant(&scope.state, walker, may_keep_tree)
            while self.handed_out < scope.beginning_count and self.run_batch(walker):
                pass

    def run(self, Walker walker not None, double deadline, StopFlag stop not None):
        """Search until the iterations are used up, `time.perf_counter` reaches the deadline, or the flag is set.

        Unless it is a one-turn search, several threads may do so at once, each with a walker that is made for sharing.
        """
        if self.scope is None or walker.tree is not self.tree or walker.box != self.box:
            raise ValueError("the walker belongs to another search")
        walker.root_mover = self.proposer.root.mover
        with nogil:
            while not peek(&stop.raised) and perf_counter() < deadline and self.run_batch(walker):
                pass

    def halt(self):
        """Hand out no more iterations, so that every `run` ends."""
        lock_briefly(&self.lock)
        self.limit = 0
        unlock(&self.lock)

    def progress(self):
        """The iterations finished, the nodes, the depth, whether all are handed out, and if every turn was tried."""
        lock_briefly(&self.lock)
        cdef bint has_no_turn_left = self.least_searched() == NULL
        cdef bint is_done = has_no_turn_left or self.handed_out >= self.limit
        cdef bint has_tried_all = has_no_turn_left and not self.proposer.has_skipped
        cdef int64_t finished = self.finished, nodes = self.nodes, depth = self.depth
        unlock(&self.lock)
        return finished, nodes, depth, is_done, has_tried_all

    @property
    def drags(self):
        return self.proposer.time_price != 0

    @property
    def effort(self):
        """The share of all visits that went to the best turn, with any worker. It is high where the choice is clear."""
        cdef const Candidate* candidate
        cdef double own = 0, total = 0
        lock_briefly(&self.lock)
        for candidate in self.candidates.ranked[:self.candidates.count]:
            own += candidate.visits * (candidate.plan == self.candidates.ranked[0].plan)
            total += candidate.visits
        unlock(&self.lock)
        return own / total if total else 0.0

    cdef void plant(self, const State* state, Walker walker, bint may_keep_tree) noexcept nogil:
        cdef Outcome outcome = Outcome([0, 0, 0, 0], [0, 0, 0, 0])
        walker.judge.evaluate(state, &walker.random, &outcome, &self.proposer.policy)
        cdef float most_vp = max(outcome.vp[0], outcome.vp[1], outcome.vp[2], outcome.vp[3])
        self.proposer.time_price = 0 if is_last_turn(state) else price_of_time(state, self.box, most_vp)
        self.tree.move_to(key_of(state, self.box), may_keep_tree)
        walker.reset(state.mover)
        self.proposer.root, self.proposer.has_skipped = state[0], False
        self.proposer.is_narrow = not self.one_turn and not self.scope.unpruned
        self.candidates.count, self.candidates.beginnings = 0, self.scope.beginning_count
        self.handed_out = self.finished = self.nodes = self.depth = 0
        memset(self.beginnings, 0, self.scope.beginning_count * sizeof(Beginning))
        memset(&self.moments, 0, sizeof(Moments))

    cdef bint run_batch(self, Walker walker) noexcept nogil:
        """False if nothing is left to do."""
        cdef Batch batch
        cdef Returns found
        lock_briefly(&self.lock)
        cdef bint has_work = self.handed_out < self.limit and self.hand_out(walker, &batch)
        unlock(&self.lock)
        if has_work:
            walker.search(&batch.descent, batch.count, &found)
            lock_briefly(&self.lock)
            self.take_back(walker, &batch, &found)
            unlock(&self.lock)
        return has_work

    cdef bint hand_out(self, Walker walker, Batch* batch) noexcept nogil:
        cdef Beginning* beginning = self.least_searched()
        cdef int64_t most, beginnings = self.scope.beginning_count
        walker.spread = spread_of(&self.moments, &walker.tuning)
        while beginning != NULL and not self.choose(beginning, walker, batch):
            beginning = self.least_searched()
        if beginning == NULL:
            return False
        cdef Candidate* candidate = batch.candidate
        cdef Link* link = NULL if self.one_turn else &candidate.link
        if candidate.moments.count >= OWN_SPREAD_FROM:
            walker.spread = spread_of(&candidate.moments, &walker.tuning)
        batch.descent = Descent(&batch.proposal.state, link, &walker.scratch.edges[0], 1, False, NULL, 0)
        # Smaller at first, and towards the limit, so that the beginnings come out even.
        most = min(1 + beginning.iterations // 4, (self.limit - self.handed_out) // (beginnings * beginnings))
        batch.count = walker.batch_for(&batch.descent, max(1, min(most, <int64_t>LARGEST_BATCH)))
        candidate.started += batch.count
        beginning.iterations += batch.count
        self.handed_out += batch.count
        return True

    cdef Beginning* least_searched(self) noexcept nogil:
        """NULL once a one-turn search has tried every turn."""
        cdef Beginning* least = NULL
        cdef Beginning* beginning
        cdef int index
        for index in range(self.scope.beginning_count):
            beginning = &self.beginnings[index]
            if not beginning.top.is_closed or (beginning.iterations and not self.one_turn):
                if least == NULL or beginning.iterations < least.iterations:
                    least = beginning
        return least

    cdef bint choose(self, Beginning* beginning, Walker walker, Batch* batch) noexcept nogil:
        """A new candidate while the list is short for the iterations (progressive widening), or else a known one.

        False if the beginning turns out to have none left.
        """
        cdef const Tuning* tuning = &walker.tuning
        cdef Candidates* candidates = &self.candidates
        if self.one_turn:  # a last turn can have a million endings, so only those that might be shown are kept
            if candidates.count >= 2 * max(self.wanted, candidates.beginnings) + SPARE_CANDIDATES:
                shortlist(candidates, self.wanted, 0)
                keep_shortlist_only(candidates)
            return self.add_proposal(beginning, walker, batch)
        if beginning.proposals <= tuning.widening * power(beginning.iterations, WIDENING_POWER):
            if self.add_proposal(beginning, walker, batch):
                return True
            if not beginning.iterations:
                return False
        shortlist(candidates, self.wanted, 0)
        if candidates.listed < self.wanted and 2 * beginning.proposals < beginning.iterations:
            if self.add_proposal(beginning, walker, batch):
                return True
        cdef const Moments* best = &candidates.ranked[0].moments
        cdef float spread = spread_of(best, tuning) if best.count >= OWN_SPREAD_FROM else walker.spread
        batch.candidate = select_candidate(candidates, beginning, tuning.root_exploration * spread)
        batch.proposal.turn, batch.proposal.length = batch.candidate.turn, 0
        if batch.candidate.other_minor_steps and batch.candidate.visits >= VARIANTS_FROM:
            if candidates.count < candidates.capacity:
                self.add_variant(batch.candidate, batch, tuning)
                return True
        self.replay(&batch.proposal)
        return True

    cdef bint add_proposal(self, Beginning* beginning, Walker walker, Batch* batch) noexcept nogil:
        """False if there is none, or no room for one. The steps are explored as if all iterations went through them."""
        cdef float growth = (1.0 + beginning.iterations) / (1 + beginning.proposals)
        cdef float exploration = walker.tuning.proposal_exploration * sqrtf(growth)
        cdef Proposal* proposal = &batch.proposal
        while self.candidates.count < self.candidates.capacity and propose(
            &self.proposer, self.scope, beginning - self.beginnings, &beginning.top, exploration, walker, proposal
        ):
            proposal.prior = power(proposal.prior, walker.tuning.root_prior_scale)
            if self.admit(beginning, batch, &walker.tuning):
                beginning.proposals += 1
                return True
            if batch.candidate.visits:
                count_proposal(proposal, batch.candidate.utility)
        return False

    cdef void add_variant(self, Candidate* known, Batch* batch, const Tuning* tuning) noexcept nogil:
        """The same turn with the next of the steps that its minor choice has left."""
        cdef Proposal* proposal = &batch.proposal
        proposal.turn.steps[known.minor_at] = first_bit(known.other_minor_steps)
        known.other_minor_steps &= known.other_minor_steps - 1
        proposal.prior, proposal.minor_at, proposal.other_minor_steps = known.prior / 2, known.minor_at, 0
        self.replay(proposal)
        proposal.key = key_of(&proposal.state, self.box)
        self.admit(known.beginning, batch, tuning)

    cdef bint admit(self, Beginning* beginning, Batch* batch, const Tuning* tuning) noexcept nogil:
        """Find the proposal's candidate. False if another way to the same state had made one."""
        cdef const Proposal* proposal = &batch.proposal
        cdef int mover = self.proposer.root.mover, action = proposal.turn.steps[find_action(proposal.turn.steps)]
        cdef uint64_t plan = plan_of(&proposal.state, self.box, mover, action)
        cdef Candidate* candidate = find_or_add(&self.candidates, beginning, proposal.key, plan)
        batch.candidate = candidate
        if candidate.started:
            return False
        candidate.turn, candidate.prior = proposal.turn, proposal.prior
        candidate.idea = NAMED if self.names_the_action(proposal) else idea_of(proposal.turn.steps)
        candidate.minor_at, candidate.other_minor_steps = proposal.minor_at, proposal.other_minor_steps
        candidate.time_cost = time_cost(&self.proposer, &proposal.state, self.box)
        if not self.one_turn:
            self.inherit(candidate, tuning)
        return True

    cdef bint names_the_action(self, const Proposal* proposal) noexcept nogil:
        """Whether the question asked for this action, or for several kinds of turn to be compared."""
        return self.scope.beginning_count > 1 or self.scope.beginnings[0].count > find_action(proposal.turn.steps)

    cdef void inherit(self, Candidate* candidate, const Tuning* tuning) noexcept nogil:
        """The leaves that earlier searches of a kept tree found below it count as its own."""
        cdef Link link = look_up(&self.tree.transpositions, candidate.key)
        cdef const Node* node = node_at(self.tree.lines, link)
        cdef Outcome mean
        cdef int seat, mover = self.proposer.root.mover
        if link and link >> GROUP_BITS < self.tree.inherited:
            for seat in range(MAX_SEATS):
                mean.win[seat], mean.vp[seat] = peek_float(&node.outcome.win[seat]), peek_float(&node.outcome.vp[seat])
            candidate.started = <int64_t>peek_float(&node.visits)
            candidate.beginning.inherited += candidate.started
            add_leaves(&self.candidates, candidate, &mean, candidate.started, mover, self.box.seats, tuning)

    cdef void replay(self, Proposal* proposal) noexcept nogil:
        cdef int index
        proposal.state = self.proposer.root
        for index in range(proposal.turn.count):
            apply_step(&proposal.state, self.box, proposal.turn.steps[index])

    cdef void take_back(self, Walker walker, Batch* batch, const Returns* found) noexcept nogil:
        add_leaves(
            &self.candidates, batch.candidate, &found.outcome, batch.count, self.proposer.root.mover, self.box.seats,
            &walker.tuning,
        )
        count_proposal(&batch.proposal, batch.candidate.utility)
        self.finished += batch.count
        add_moments(&batch.candidate.moments, &walker.moments)
        add_moments(&self.moments, &walker.moments)
        self.nodes += walker.new_nodes
        self.depth = max(self.depth, walker.depth)
        walker.new_nodes = walker.depth = 0
        memset(&walker.moments, 0, sizeof(Moments))

    cdef void list_results(self, int wanted) noexcept nogil:
        """A candidate that has only just risen is not shown until it has been searched about as far as the others."""
        shortlist(&self.candidates, wanted, SHOWN_FROM)


cdef inline float spread_of(const Moments* moments, const Tuning* tuning) noexcept nogil:
    """Exploring in proportion to this suits any judge, and a decided game as well as a close one."""
    return sqrtf(variance(moments.utility, moments.utility_squares, moments.count)) + tuning.lead_weight
