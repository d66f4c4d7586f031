"""The top of a search: it finds the first turns, and hands the threads batches of iterations below them."""

cimport cython
from cpython.time cimport monotonic
from libc.math cimport INFINITY
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from nippon.search.mcts.atomics cimport (
    lock_briefly, peek, peek_float, pthread_mutex_destroy, pthread_mutex_init, unlock,
)
from nippon.search.mcts.game cimport (
    EVERY_STEP, HASTY, PROMISING, Outcome, apply_step, find_action, is_dragged_out, is_last_turn, key_of, plan_of, stir,
)
from nippon.search.mcts.nodes cimport child_count, first_child
from nippon.search.mcts.params cimport Style
from nippon.search.mcts.root.plans cimport gather_plans
from nippon.search.mcts.root.scope cimport Prefix
from nippon.search.mcts.root.shares cimport (
    CHALLENGE, DEEPEN, FOLLOW_PUCT, SURVEY, Claim, count_survey, next_order, open_shares, start_round,
)
from nippon.search.mcts.stop cimport StopFlag
from nippon.search.mcts.update cimport Update, abandon, add_tally, back_up, count_visits, deviation
from nippon.search.mcts.walker cimport Route


cdef enum:
    LARGEST_BATCH = 32  # the limits are looked at between batches
    OWN_SPREAD_FROM = 8  # visits; an alternative is then explored as a search of it alone would be
    MOST_TURNS = 1 << 14
    BYTES_PER_TURN = sizeof(FirstTurn) + 2 * sizeof(uint64_t) + 2 * sizeof(Plan) + sizeof(Claim)

cdef float SURE_WIN = 0.98
# The survey tries each step once, and then goes on with those that turned out well.
cdef float SURVEY_EXPLORATION = 4, SURVEY_FIRST_PLAY = -1, SURVEY_PRIOR_SCALE = 0.25


@cython.final
cdef class Root:
    def __cinit__(self, size_t size_in_bytes):
        cdef int turns = max(2 * MOST_BEGINNINGS, min(<int64_t>size_in_bytes // 8 // BYTES_PER_TURN, MOST_TURNS))
        cdef size_t own_size = MOST_BEGINNINGS * sizeof(Beginning) + turns * BYTES_PER_TURN
        pthread_mutex_init(&self.lock, NULL)
        if size_in_bytes < 3 * own_size:
            raise ValueError("a search needs about 1 MiB at least")
        self.tree, self.turn_capacity = Tree(size_in_bytes - own_size), turns
        self.beginnings = <Beginning*>malloc(own_size)
        if self.beginnings == NULL:
            raise MemoryError
        self.turns = <FirstTurn*>(self.beginnings + MOST_BEGINNINGS)
        self.state_keys = <uint64_t*>(self.turns + turns)
        self.plan_keys = self.state_keys + turns
        self.ranked = <Plan*>(self.plan_keys + turns)
        self.shares.plans = self.ranked + turns
        self.shares.claims = <Claim*>(self.shares.plans + turns)

    def __dealloc__(self):
        free(self.beginnings)
        pthread_mutex_destroy(&self.lock)

    def start(self, Scope scope not None, Walker walker not None, int64_t iterations, wanted, bint one_turn=False):
        """Forget the last search, and find a turn for each beginning, whatever the limits.

        `wanted` suggestions are searched for. `one_turn` judges each first turn once, and looks no further.
        """
        if walker.tree is not self.tree or walker.judge.compiled is not scope.compiled:
            raise ValueError("the walker belongs to another search")
        if scope.beginning_count > MOST_BEGINNINGS:
            raise ValueError("there are too many beginnings")
        self.scope, self.box, self.tuning = scope, walker.box, walker.tuning
        self.wanted = max(1, min(wanted, self.turn_capacity))
        self.one_turn = one_turn or is_last_turn(&scope.state)
        self.limit = max(iterations, scope.beginning_count)
        with nogil:
            self.plant(&scope.state, walker, scope.is_free)
            while self.handed_out < scope.beginning_count and self.run_batch(walker):
                pass

    def run(self, Walker walker not None, double deadline, StopFlag stop not None):
        """Search until the iterations are used up, `time.monotonic` reaches the deadline, or the flag is set.

        Several threads may do so at once, each with a walker of its own that is made for sharing.
        """
        if self.scope is None or walker.tree is not self.tree or walker.box != self.box:
            raise ValueError("the walker belongs to another search")
        walker.root_mover = self.state.mover
        with nogil:
            while not peek(&stop.raised) and monotonic() < deadline and self.run_batch(walker):
                pass

    def halt(self):
        """Hand out no more iterations, so that every `run` ends."""
        lock_briefly(&self.lock)
        self.limit = 0
        unlock(&self.lock)

    def progress(self):
        """The iterations handed out and finished, the nodes, the depth, and whether no turn is left to try."""
        cdef bint solved = True
        cdef int index, depth
        cdef int64_t handed_out, finished, nodes
        lock_briefly(&self.lock)
        for index in range(self.scope.beginning_count):
            solved &= self.beginnings[index].top.closed
        handed_out, finished, nodes, depth = self.handed_out, self.finished, self.nodes, self.depth
        unlock(&self.lock)
        return handed_out, finished, nodes, depth, solved

    @property
    def is_hasty(self):
        return self.breadth == HASTY

    cdef void plant(self, const State* state, Walker walker, bint may_hasten) noexcept nogil:
        cdef Outcome outcome
        cdef int index, action
        self.state = state[0]
        self.tree.clear()
        walker.reset(state.mover)
        walker.judge.evaluate(state, &walker.random, &outcome, &self.policy)
        self.breadth = EVERY_STEP if self.scope.unpruned else PROMISING
        if may_hasten and outcome.win[state.mover] >= SURE_WIN and is_dragged_out(state, self.box):
            self.breadth = HASTY
        memset(self.beginnings, 0, self.scope.beginning_count * sizeof(Beginning))
        for index in range(self.scope.beginning_count):
            for action in range(STEP_LIMIT):
                self.beginnings[index].best[action] = -INFINITY
        self.has_alternatives = self.scope.has_choice and self.wanted > self.scope.beginning_count and not self.one_turn
        open_shares(&self.shares, self.wanted, self.scope.beginning_count)
        self.turn_count = self.handed_out = self.finished = self.nodes = self.depth = 0
        self.bar, self.spread = -INFINITY, self.tuning.lead_weight
        memset(&self.by_puct, 0, sizeof(Tally))

    cdef bint run_batch(self, Walker walker) noexcept nogil:
        """False if nothing is left to do."""
        cdef Batch batch
        cdef Utilities found
        lock_briefly(&self.lock)
        cdef bint has_work = self.handed_out < self.limit and self.hand_out(walker, &batch)
        unlock(&self.lock)
        if has_work:
            walker.search(&batch.descent, batch.path.end, batch.count, &found)
            lock_briefly(&self.lock)
            self.take_back(walker, &batch, &found)
            unlock(&self.lock)
        return has_work

    cdef bint hand_out(self, Walker walker, Batch* batch) noexcept nogil:
        cdef Order order = Order(FOLLOW_PUCT, NULL, 0)
        walker.spread = self.spread
        if self.handed_out >= self.shares.round_end:
            self.rank_again()
        if self.has_alternatives and self.handed_out >= self.scope.beginning_count:
            order = next_order(&self.shares, self.handed_out)
        if order.task == SURVEY and self.survey(walker, batch):
            count_survey(&self.shares)
        elif order.task == DEEPEN or order.task == CHALLENGE:
            self.deepen(order, batch)
            if batch.turn.tally.count >= OWN_SPREAD_FROM:
                walker.spread = self.spread_of(&batch.turn.tally)
            self.shares.aside += batch.count if order.task == DEEPEN else 0
        elif not self.follow_puct(walker, batch):
            return False
        self.handed_out += batch.count
        return True

    cdef void take_back(self, Walker walker, Batch* batch, Utilities* found) noexcept nogil:
        cdef Update update = Update(self.box.seats, self.tuning.forgiveness, self.tuning.recency, walker.shared)
        cdef float utility = found.of[self.state.mover]
        if self.one_turn:
            self.keep_if_good(batch, utility)
        back_up(self.tree.nodes, &batch.path, batch.count, found, &update)
        if batch.path.start != NULL:
            count_visits(batch.path.start, batch.count, utility, walker.shared)
        if batch.turn != NULL:
            add_tally(&batch.turn.tally, &walker.tally)
        if batch.by_puct:
            add_tally(&self.by_puct, &walker.tally)
            self.spread = self.spread_of(&self.by_puct)
        self.finished += batch.count
        self.nodes += walker.new_nodes
        self.depth = max(self.depth, walker.depth)
        walker.new_nodes = walker.depth = 0
        memset(&walker.tally, 0, sizeof(Tally))

    cdef float spread_of(self, const Tally* tally) noexcept nogil:
        """Exploring in proportion to this suits any judge, and a decided game as well as a close one."""
        return deviation(tally.utility, tally.utility_squares, tally.count) + self.tuning.lead_weight

    cdef void rank_again(self) noexcept nogil:
        cdef Shares* shares = &self.shares
        if self.has_alternatives or (self.one_turn and self.turn_count > 2 * self.wanted):
            shares.plan_count = gather_plans(self.turns, self.turn_count, self.one_turn, shares.plans)
            start_round(shares, self.handed_out)
            if shares.plan_count >= self.wanted:
                self.bar = shares.plans[self.wanted - 1].value

    cdef void deepen(self, Order order, Batch* batch) noexcept nogil:
        cdef FirstTurn* turn = &self.turns[order.plan.turn]
        cdef int index
        self.begin(batch, turn.beginning)
        for index in range(turn.step_count):
            apply_step(&batch.descent.state, self.box, turn.steps[index])
        batch.turn, batch.path.end = turn, &turn.node
        if peek(&turn.node.link):
            batch.count = min(order.most, self.limit - self.handed_out, LARGEST_BATCH)
        order.plan.visits += batch.count

    cdef bint survey(self, Walker walker, Batch* batch) noexcept nogil:
        """Find a first turn that is new. False, for good, once there is none or no room for one."""
        cdef int tried, beginning
        cdef Update update = Update(self.box.seats, 0, 1, walker.shared)
        cdef const FirstTurn* known
        cdef Utilities found
        for tried in range(self.scope.beginning_count):
            beginning = (self.shares.surveyed + tried) % self.scope.beginning_count
            while 2 * self.turn_count < self.turn_capacity and self.find_turn(beginning, False, walker, batch):
                self.close(&batch.path, batch.path.length)
                known = self.known_turn(batch)
                if known == NULL:
                    batch.turn = self.add_turn(batch)
                    batch.path.end = &batch.turn.node
                    return True
                memset(&found, 0, sizeof(Utilities))
                found.of[self.state.mover] = peek_float(&known.node.value)
                back_up(self.tree.nodes, &batch.path, 1, &found, &update)
                count_visits(batch.path.start, 1, 0, walker.shared)
        self.shares.survey_is_over = True
        return False

    cdef bint follow_puct(self, Walker walker, Batch* batch) noexcept nogil:
        """Below the beginning that has had the least. False if no turn is left to try."""
        cdef int index, least, count = self.scope.beginning_count
        cdef Node* last
        while True:
            least = -1
            for index in range(count):
                if not self.beginnings[index].top.closed:
                    if least < 0 or self.beginnings[index].iterations < self.beginnings[least].iterations:
                        least = index
            if least < 0:
                return False
            if self.find_turn(least, True, walker, batch):
                break
        last = batch.path.end
        if self.one_turn and last != NULL:
            self.close(&batch.path, batch.path.length)
        elif last != NULL and last.link:
            batch.turn = &self.turns[last.link - 1]
        elif not self.one_turn:
            batch.turn = self.known_turn(batch)
            if batch.turn == NULL and self.turn_count < self.turn_capacity:
                batch.turn = self.add_turn(batch)
            if batch.turn != NULL and last != NULL:
                last.link = batch.turn - self.turns + 1
        batch.path.end = &batch.turn.node if batch.turn != NULL else NULL
        # Smaller towards the limit, so that the beginnings come out even.
        batch.count = walker.batch_for(
            batch.path.end, max(1, min(LARGEST_BATCH, (self.limit - self.handed_out) // (count * count)))
        )
        self.beginnings[least].iterations += batch.count
        return True

    cdef void begin(self, Batch* batch, int beginning) noexcept nogil:
        batch.descent.state, batch.descent.policy = self.state, &self.policy
        batch.descent.turns = batch.descent.past_draw = 0
        batch.path.start, batch.path.mover, batch.path.length = NULL, self.state.mover, 0
        batch.turn, batch.beginning, batch.count, batch.by_puct = NULL, beginning, 1, False

    cdef bint find_turn(self, int beginning, bint by_puct, Walker walker, Batch* batch) noexcept nogil:
        """Walk to a first turn that the scope allows. False if none is left."""
        cdef const Tuning* tuning = &self.tuning
        cdef Prefix* prefix = &self.scope.beginnings[beginning]
        cdef Node* top = &self.beginnings[beginning].top if by_puct else &self.beginnings[beginning].survey_top
        cdef float exploration = tuning.exploration * tuning.root_exploration
        cdef int refused_after
        cdef Route route
        route.breadth, route.is_narrow = self.breadth, not by_puct
        route.forced_count, route.forced = prefix.count, &prefix.steps[0]
        if by_puct:
            route.style = Style(exploration, tuning.first_play, tuning.root_prior_scale)
        else:
            route.style = Style(SURVEY_EXPLORATION * exploration, SURVEY_FIRST_PLAY, SURVEY_PRIOR_SCALE)
        while not top.closed:
            self.begin(batch, beginning)
            walker.walk(&batch.descent, top, &route, &batch.path)
            batch.by_puct, batch.state_key = by_puct, key_of(&batch.descent.state, self.box)
            refused_after = self.scope.steps_to_refusal(&batch.path, batch.state_key)
            if not refused_after:
                if batch.path.end == NULL or not batch.path.end.link:
                    batch.plan_key = plan_of(
                        &batch.descent.state, self.box, self.state.mover,
                        batch.path.steps[find_action(batch.path.steps)],
                    )
                return True
            abandon(&batch.path)
            self.close(&batch.path, min(refused_after, batch.path.length))
        return False

    cdef void close(self, const Path* path, int length) noexcept nogil:
        """Close the node after so many choices, and each node above it that has no open child left."""
        cdef Node* node = path.choices[length - 1].node if length else path.start
        cdef int level, index
        node.closed = True
        for level in reversed(range(length)):
            node = path.choices[level - 1].node if level else path.start
            for index in range(child_count(node.children)):
                if not self.tree.nodes[first_child(node.children) + index].closed:
                    return
            node.closed = True

    cdef FirstTurn* known_turn(self, const Batch* batch) noexcept nogil:
        cdef int index = find_key(self.state_keys, self.turn_count, stir(batch.state_key, batch.beginning))
        return &self.turns[index] if index < self.turn_count else NULL

    cdef FirstTurn* add_turn(self, const Batch* batch) noexcept nogil:
        cdef int number = self.turn_count
        cdef FirstTurn* turn = &self.turns[number]
        memset(turn, 0, sizeof(FirstTurn))
        memcpy(turn.steps, batch.path.steps, batch.path.step_count)
        turn.step_count, turn.beginning = batch.path.step_count, batch.beginning
        turn.action = turn.steps[find_action(turn.steps)]
        self.state_keys[number] = stir(batch.state_key, batch.beginning)
        self.plan_keys[number] = stir(batch.plan_key, batch.beginning)
        turn.plan = find_key(self.plan_keys, number, self.plan_keys[number])
        if turn.plan != number and not self.one_turn:
            turn.next_of_plan, self.turns[turn.plan].next_of_plan = self.turns[turn.plan].next_of_plan, number
        self.turn_count += 1
        return turn

    cdef void keep_if_good(self, Batch* batch, float value) noexcept nogil:
        """A last turn can have a million endings, so only those that might be shown are kept."""
        cdef float* best = &self.beginnings[batch.beginning].best[batch.path.steps[find_action(batch.path.steps)]]
        if value <= min(self.bar, best[0]):
            return
        best[0] = max(best[0], value)
        if self.turn_count == self.turn_capacity:  # the last place holds the best of all that don't fit
            if value <= self.turns[self.turn_count - 1].node.value:
                return
            self.turn_count -= 1
        batch.turn = self.add_turn(batch)
        batch.path.end = &batch.turn.node
        if batch.path.length == batch.path.step_count:
            batch.path.choices[batch.path.length - 1].node.link = self.turn_count


cdef inline int find_key(const uint64_t* keys, int count, uint64_t key) noexcept nogil:
    """Its index, or `count`. There are too few for a table to pay."""
    cdef int index = 0
    while index < count and keys[index] != key:
        index += 1
    return index
