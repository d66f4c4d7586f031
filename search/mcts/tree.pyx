"""Information-set Monte Carlo tree search with PUCT. It knows the game only through `game.pxd` and a `Judge`.

An iteration follows steps down to the end of a turn that has not been judged yet, and judges it. Above the first draw
a node stands for one state. Below it a node stands for many, so its steps are listed afresh on each visit, and a step
is ranked by how often it was available.
"""

cimport cython
from cpython.time cimport monotonic
from libc.math cimport INFINITY, expf, sqrtf
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp, memcpy, memset

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.bits cimport bit, first_bit, has
from nippon.engine.rules.chance cimport random_fraction, random_member
from nippon.engine.rules.flow cimport draw_at_random
from nippon.engine.rules.state cimport DRAW, END_TURN, GAME_OVER, STEP_LIMIT
from nippon.engine.rules.steps cimport apply_step, legal_steps
from nippon.search.mcts.game cimport asleep_after, awake, final_outcome, is_last_turn, is_minor_choice, promising_steps
from nippon.search.mcts.stop cimport StopFlag, load_flag
from nippon.search.mcts.transpositions cimport Arrival, first_to_reach


cdef extern from "pages.h":
    void prefer_huge_pages(void* start, size_t size)


cdef enum:
    MOST_GROWTH = MAX_PATH * STEP_LIMIT  # nodes that one iteration can add
    ITERATIONS_PER_POLL = 16
    MOST_ARRIVALS = 1 << 16


@cython.final
cdef class Tree:
    def __cinit__(self, size_t size_in_bytes):
        self.arrivals.size = min(size_in_bytes // 16 // sizeof(Arrival), <size_t>MOST_ARRIVALS)
        cdef size_t size = min((size_in_bytes - self.arrivals.size * sizeof(Arrival)) // sizeof(Node), 0xFFFF0000ULL)
        if size < 2 * MOST_GROWTH:
            raise ValueError("a tree needs about 1 MiB at least")
        self.capacity = size - MOST_GROWTH
        self.nodes = <Node*>malloc(size * sizeof(Node))  # pages become resident only as the tree grows
        self.arrivals.places = <Arrival*>calloc(self.arrivals.size, sizeof(Arrival))
        if self.nodes == NULL or self.arrivals.places == NULL:
            raise MemoryError
        prefer_huge_pages(self.nodes, size * sizeof(Node))

    def __dealloc__(self):
        free(self.nodes)
        free(self.arrivals.places)
        free(self.beginnings)
        free(self.excluded)

    def start(
        self, Cursor root not None, Judge judge not None, tuning, uint64_t seed,
        beginnings=((),), excluded=(), bint unpruned=False, bint one_turn=False,
    ):
        """Forget the last search, and set up a new one.

        The iterations are shared equally among the `beginnings`, and turns that lead to an `excluded` state are left
        out. `unpruned` searches every legal step of the root's turn. `one_turn` judges each turn once, and no further.
        """
        if judge.compiled is not root.compiled or not root.legal_steps() or not 0 < len(beginnings) < MOST_GROWTH:
            raise ValueError("there is nothing to search")
        self.judge = None  # until the rest is in place
        free(self.beginnings)
        free(self.excluded)
        self.beginning_count, self.excluded_count = len(beginnings), len(excluded)
        self.beginnings = <Beginning*>calloc(self.beginning_count, sizeof(Beginning))
        self.excluded = <State*>calloc(self.excluded_count + 1, sizeof(State))
        if self.beginnings == NULL or self.excluded == NULL:
            raise MemoryError
        for index, steps in enumerate(beginnings):
            cursor = root.copy()
            if END_TURN in steps[:-1] or not all([cursor.take(step) for step in steps]):
                raise ValueError("a beginning must be legal, and within one turn")
            self.beginnings[index].length = len(steps)
            for position, step in enumerate(steps):
                self.beginnings[index].steps[position] = step
        for index, cursor in enumerate(excluded):
            self.excluded[index] = (<Cursor?>cursor).state
        self.tuning, self.random = tuning, Random(seed)
        self.unpruned, self.one_turn = unpruned, one_turn or is_last_turn(&root.state)
        self.judge, self.box = judge, &judge.compiled.box
        self.plant(&root.state)

    def run(self, int64_t iterations, double seconds, StopFlag stop not None):
        """Search until the tree has so many iterations in all, the time is up, the flag is set, or it is solved."""
        cdef double deadline = monotonic() + seconds
        if self.judge is None:
            raise ValueError("the search has not been started")
        with nogil:
            while self.iterations < self.beginning_count and self.iterate():
                pass  # whatever the limits, each beginning gets an answer
            while self.iterations < iterations:
                if self.iterations % ITERATIONS_PER_POLL == 0 and (load_flag(&stop.raised) or monotonic() >= deadline):
                    break
                if not self.iterate():
                    break

    @property
    def solved(self):
        return all([self.nodes[1 + index].spent for index in range(self.beginning_count)])

    @property
    def visit_worth(self):
        """In utility: what e times the visits are worth to a first turn."""
        return self.tuning.visit_weight * self.spread

    cdef void plant(self, const State* root) noexcept nogil:
        cdef Outcome outcome
        self.root = root[0]
        self.used = 1 + self.beginning_count
        memset(self.nodes, 0, self.used * sizeof(Node))
        self.arrivals.search += 1
        self.iterations = self.depth = 0
        self.mean = self.squares = 0
        self.spread = self.tuning.lead_weight
        self.judge.evaluate(root, &self.random, &outcome, &self.root_memo)

    cdef bint iterate(self) noexcept nogil:
        """False if nothing is left to search."""
        cdef Descent descent
        cdef Outcome outcome
        cdef int tried, index
        for tried in range(self.beginning_count):
            index = (self.iterations + tried) % self.beginning_count if self.beginning_count > 1 else 0
            descent.beginning = &self.beginnings[index]
            while not self.nodes[1 + index].spent:
                if self.descend(&descent, 1 + index, &outcome):
                    self.back_up(&descent, &outcome)
                    if self.one_turn and descent.may_grow:
                        self.spend(&descent)
                    return True
                if not descent.may_grow:  # it can't be marked, so it counts, lest the search never end
                    self.iterations += 1
                    return True
                self.spend(&descent)
        return False

    cdef bint descend(self, Descent* descent, Index root, Outcome* outcome) noexcept nogil:
        """Walk down to a turn's end and judge it. False if the root's turn came out as an excluded one."""
        cdef Node* node = &self.nodes[root]
        cdef Steps available, earlier
        cdef Step step
        descent.state = self.root
        descent.memo = &self.root_memo
        descent.root_turn = NULL
        descent.asleep = descent.steps = descent.turns = descent.past_draw = 0
        descent.may_grow = self.used < self.capacity
        descent.path[0], descent.movers[0], descent.length = root, self.root.mover, 1
        descent.favourites[0] = -INFINITY
        while True:
            if descent.past_draw and self.tuning.merging and is_minor_choice(&descent.state):
                # Its step depends on the draw, so a node for it would split all that follows by luck.
                apply_step(&descent.state, self.box, first_bit(self.steps_to_search(descent)))
            if node != NULL:
                available = node.steps if node.steps and not descent.past_draw else self.steps_to_search(descent)
                if available & ~node.steps and descent.may_grow:
                    self.expand(node, descent, available)
                node = self.select(node, available, descent, &earlier)
            if node != NULL:
                step = node.step
                descent.path[descent.length] = node - self.nodes
                descent.movers[descent.length] = descent.state.mover
                descent.length += 1
                descent.asleep = asleep_after(&descent.state, self.box, step, descent.asleep, earlier)
            else:
                step = self.sample_step(descent)
            apply_step(&descent.state, self.box, step)
            descent.steps += 1
            if step == END_TURN:
                if descent.turns == 0 and self.is_excluded(&descent.state):
                    return False
                if node != NULL and descent.turns and not descent.past_draw and self.tuning.merging:
                    node = self.merge(node, descent)
                if self.judge_turn(descent, node, outcome):
                    return True

    cdef Steps steps_to_search(self, const Descent* descent) noexcept nogil:
        if descent.steps < descent.beginning.length:
            return bit(descent.beginning.steps[descent.steps])
        if descent.turns == 0 and self.unpruned:
            return awake(&descent.state, legal_steps(&descent.state, self.box), descent.asleep)
        cdef Steps steps = awake(&descent.state, promising_steps(&descent.state, self.box), descent.asleep)
        if descent.turns and is_minor_choice(&descent.state) and steps & (steps - 1):
            return bit(self.likeliest(descent, steps))
        return steps

    cdef Step likeliest(self, const Descent* descent, Steps steps) noexcept nogil:
        cdef float logits[STEP_LIMIT]
        cdef Step best = first_bit(steps)
        self.judge.weigh(&descent.state, steps, descent.memo, logits)
        while steps:
            best = first_bit(steps) if logits[first_bit(steps)] > logits[best] else best
            steps &= steps - 1
        return best

    cdef void weigh(self, const Descent* descent, Steps steps, float* priors) noexcept nogil:
        """Set `priors[step]` for each of the steps, so that they sum to 1."""
        cdef float scale = self.tuning.prior_scale if descent.turns else self.tuning.root_prior_scale
        cdef float total = 0, best = -INFINITY
        cdef Steps rest = steps
        if not steps & (steps - 1):
            priors[first_bit(steps)] = 1
            return
        self.judge.weigh(&descent.state, steps, descent.memo, priors)
        while rest:
            best = max(best, priors[first_bit(rest)])
            rest &= rest - 1
        rest = steps
        while rest:
            priors[first_bit(rest)] = expf(max((priors[first_bit(rest)] - best) * scale, -9.0))
            total += priors[first_bit(rest)]
            rest &= rest - 1
        while steps:
            priors[first_bit(steps)] /= total
            steps &= steps - 1

    cdef void expand(self, Node* node, const Descent* descent, Steps steps) noexcept nogil:
        """Give the node a child for each new step. Those it has, from another draw, move to the new block."""
        cdef float priors[STEP_LIMIT]
        cdef Node* children = &self.nodes[self.used]
        cdef Steps new = steps & ~node.steps
        cdef int place, count = node.child_count
        cdef uint32_t missed = node.visits if count else 0
        cdef Step step
        self.weigh(descent, steps, priors)
        if count:
            memcpy(children, &self.nodes[node.children], count * sizeof(Node))
        while new:
            step = random_member(&self.random, new)  # equal priors are tried in random order
            new &= ~bit(step)
            place = count
            while place and children[place - 1].prior < priors[step]:
                children[place] = children[place - 1]
                place -= 1
            memset(&children[place], 0, sizeof(Node))
            children[place].step, children[place].prior, children[place].missed = step, priors[step], missed
            count += 1
        node.children, node.child_count = self.used, count
        node.steps |= steps
        self.used += count

    cdef Node* select(self, Node* node, Steps available, Descent* descent, Steps* earlier) noexcept nogil:
        """The available child with the best PUCT score, and the steps before it. NULL if there is none."""
        cdef Node* child = &self.nodes[node.children]
        cdef Node* last = child + node.child_count
        cdef Node* best = NULL
        cdef Node* other
        cdef float weight = self.tuning.exploration * self.spread
        cdef float* favourite = &descent.favourites[descent.length]
        cdef uint32_t most_visits = 0
        cdef float score, urgency, best_score = -INFINITY, total = 0, visits = 0
        cdef Steps passed = 0
        earlier[0], favourite[0] = 0, -INFINITY
        if node.steps & ~available:
            other = child
            while other != last:
                other.missed += not has(available, other.step)
                other += 1
        elif node.child_count == 1:
            return child
        if descent.turns == 0:
            weight *= self.tuning.root_exploration
        urgency = weight * sqrtf(node.visits)
        while child != last:
            if has(available, child.step):
                if not child.spent:
                    score = weight * sqrtf(node.visits - child.missed) if child.missed else urgency
                    if child.visits:
                        score = child.value + score * child.prior / (1 + child.visits)
                    elif visits:
                        score = total / visits - self.tuning.first_play * self.spread + score * child.prior
                    if score > best_score or best == NULL:
                        best, best_score, earlier[0] = child, score, passed
                    if child.visits == 0 and not descent.past_draw:
                        break  # the later ones are untried too, and have lower priors
                if child.visits > most_visits:
                    most_visits, favourite[0] = child.visits, child.value
                total += child.value * child.visits
                visits += child.visits
                passed |= bit(child.step)
            child += 1
        return best

    cdef Node* merge(self, Node* node, Descent* descent) noexcept nogil:
        """The node to go on from at the end of a turn: the first that reached this state. It joins the path."""
        cdef Index first, own = node - self.nodes
        if node.visits == 0 and descent.may_grow:
            first = first_to_reach(&self.arrivals, &descent.state, self.box.seats, own)
            if first != own:
                node.transposed, node.children = True, first
        if not node.transposed:
            return node
        descent.path[descent.length] = node.children
        descent.movers[descent.length] = descent.movers[descent.length - 1]
        descent.favourites[descent.length] = -INFINITY
        descent.length += 1
        return &self.nodes[node.children]

    cdef Step sample_step(self, const Descent* descent) noexcept nogil:
        """Where a full tree ends, the turn is finished by the priors."""
        cdef float priors[STEP_LIMIT]
        cdef Steps steps = self.steps_to_search(descent)
        cdef float left = random_fraction(&self.random)
        self.weigh(descent, steps, priors)
        while steps & (steps - 1) and left > priors[first_bit(steps)]:
            left -= priors[first_bit(steps)]
            steps &= steps - 1
        return first_bit(steps)

    cdef bint judge_turn(self, Descent* descent, Node* node, Outcome* outcome) noexcept nogil:
        """Make any draw after a turn. True, with the outcome, if the descent ends here."""
        cdef Memo unkept
        cdef Memo* memo = &unkept
        cdef bint is_leaf = node == NULL or node.note == 0
        cdef size_t size = sizeof(Memo) if descent.turns else sizeof(Note)
        if is_leaf and node != NULL and descent.may_grow:
            node.note = self.used
            self.used += (size + sizeof(Node) - 1) // sizeof(Node)
            memset(note_of(self.nodes, node), 0, size)
            memo = &note_of(self.nodes, node).memo
        if descent.turns == 0 and node != NULL and node.note:
            descent.root_turn = note_of(self.nodes, node)
        descent.turns += 1
        if descent.state.phase == DRAW:
            draw_at_random(&descent.state, self.box, &self.random)
            descent.past_draw = True
        if descent.state.phase == GAME_OVER:
            final_outcome(&descent.state, self.box, outcome)
        elif is_leaf or descent.length + MAX_TURN_STEPS >= MAX_PATH:  # a transposition adds one
            self.judge.evaluate(&descent.state, &self.random, outcome, memo)
        else:
            descent.memo = &note_of(self.nodes, node).memo
            return False
        return True

    cdef bint is_excluded(self, const State* state) noexcept nogil:
        cdef int index
        for index in range(self.excluded_count):
            if memcmp(state, &self.excluded[index], sizeof(State)) == 0:
                return True
        return False

    cdef void spend(self, const Descent* descent) noexcept nogil:
        """Close the path's last node, and each node above it that has no open child left."""
        cdef Node* node
        cdef int level, index
        for level in reversed(range(descent.length)):
            node = &self.nodes[descent.path[level]]
            for index in range(node.child_count):
                if not self.nodes[node.children + index].spent:
                    return
            node.spent = True

    cdef void back_up(self, const Descent* descent, const Outcome* outcome) noexcept nogil:
        cdef float utility[MAX_SEATS]
        cdef float rival
        cdef int seat, other
        for seat in range(self.box.seats):
            rival = -INFINITY
            for other in range(self.box.seats):
                if other != seat:
                    rival = max(rival, outcome.vp[other])
            utility[seat] = outcome.win[seat] * self.tuning.win_weight
            utility[seat] += (outcome.vp[seat] - rival) * self.tuning.lead_weight
            if descent.root_turn != NULL:
                descent.root_turn.win[seat] += outcome.win[seat]
                descent.root_turn.vp[seat] += outcome.vp[seat]
        self.iterations += 1
        self.depth = max(self.depth, descent.turns)
        # Exploring in proportion to the utilities' spread suits any judge, and a decided game as well as a close one.
        cdef double change = utility[self.root.mover] - self.mean
        self.mean += change / self.iterations
        self.squares += change * (utility[self.root.mover] - self.mean)
        self.spread = sqrtf(self.squares / self.iterations) + self.tuning.lead_weight
        self.update_path(descent, utility)

    cdef void update_path(self, const Descent* descent, float* utility) noexcept nogil:
        """From the leaf up. A step that was only explored should not count in full against the steps above it."""
        cdef float forgiven, share = <float>1 / (self.box.seats - 1)
        cdef Node* node
        cdef int level, mover, seat
        for level in reversed(range(descent.length)):
            node, mover = &self.nodes[descent.path[level]], descent.movers[level]
            node.visits += 1
            node.value += (utility[mover] - node.value) / node.visits
            if node.transposed:
                node.value = self.nodes[node.children].value
            if descent.favourites[level] > node.value:
                forgiven = self.tuning.forgiveness * (descent.favourites[level] - node.value)
                for seat in range(self.box.seats):
                    utility[seat] += forgiven if seat == mover else -forgiven * share
