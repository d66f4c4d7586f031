"""One thread of an information-set Monte Carlo tree search. It knows the game through `game.pxd` and a `Judge`.

An iteration follows steps down to the end of a turn that has not been judged yet, and judges it. Above the first draw
a node stands for one state. Below it a node stands for many, so its steps are listed afresh on each visit.

A turn with many visits would be chosen again and again, so it gets a batch of iterations at once. The way down to it is
then walked once for all of them, and threads seldom write to the same nodes.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from nippon.search.mcts.atomics cimport acquire, add, exchange, peek, publish
from nippon.search.mcts.explore cimport Urge, copy_of, insert_child, select, to_priors
from nippon.search.mcts.game cimport (
    END_TURN, PROMISING, STEP_LIMIT, Outcome, apply_step, asleep_after, bit, count_bits, draw_if_due, final_outcome,
    first_bit, is_minor_choice, is_over, key_of, random_fraction, steps_to_search,
)
from nippon.search.mcts.nodes cimport TRANSPOSED, Choice, child_count, child_steps, first_child, prefetch_below
from nippon.search.mcts.transpositions cimport first_to_reach
from nippon.search.mcts.update cimport back_up, count_leaf, find_utilities


cdef enum:
    MOST_TURNS = 64  # in one descent, which bounds the stack
    BLOCK = 512  # the nodes that a thread takes from the tree at once
    VISITS_PER_BATCH = 4  # a turn gets a batch of one iteration for so many of its visits
    FEW_VISITS = 64  # with more, a virtual loss would change nothing

cdef float VIRTUAL_LOSS = 1  # in standard deviations of the utilities seen


@cython.final
cdef class Walker:
    def __init__(self, Tree tree not None, Judge judge not None, tuning, uint64_t seed, bint shared=False):
        self.tree, self.judge, self.box = tree, judge, &judge.compiled.box
        self.tuning, self.random, self.shared = tuning, Random(seed), shared
        self.route.style = Style(self.tuning.exploration, self.tuning.first_play, self.tuning.prior_scale)
        self.update = Update(self.box.seats, self.tuning.forgiveness, 1, shared)
        self.route.breadth, self.route.is_narrow = PROMISING, True

    cdef void reset(self, int root_mover) noexcept nogil:
        """For a tree that has been cleared."""
        self.root_mover, self.free_count, self.tree_is_full = root_mover, 0, False

    cdef void search(self, Descent* descent, Node* end, int count, Utilities* utilities) noexcept nogil:
        """So many iterations after a turn that has just ended, and their mean utilities. It spoils `descent`."""
        cdef Index link = acquire(&end.link) if end != NULL else 0
        cdef Outcome outcome
        cdef Policy unkept
        descent.turns += 1
        descent.past_draw |= draw_if_due(&descent.state, self.box, &self.random)
        if is_over(&descent.state):
            final_outcome(&descent.state, self.box, &outcome)
        elif 0 < link < TRANSPOSED and descent.turns < MOST_TURNS:
            descent.policy = <Policy*>&self.tree.nodes[link]
            self.search_on(descent, end, count, utilities)
            return
        else:
            link = self.allocate((sizeof(Policy) - 1) // sizeof(Node) + 1) if end != NULL and not link else 0
            self.judge.evaluate(
                &descent.state, &self.random, &outcome, <Policy*>&self.tree.nodes[link] if link else &unkept
            )
            if link:
                publish(&end.link, link)
        find_utilities(&outcome, self.box.seats, &self.tuning, utilities)
        count_leaf(&self.tally, &outcome, utilities.of[self.root_mover], self.root_mover, self.box.seats, count)
        self.depth = max(self.depth, descent.turns)

    cdef void search_on(self, Descent* descent, Node* end, int count, Utilities* utilities) noexcept nogil:
        """Share the iterations among the next seat's turns."""
        cdef int seat, batch, left = count
        cdef Descent copy
        cdef Descent* below
        cdef Utilities found
        cdef Path path
        memset(utilities, 0, sizeof(Utilities))
        while left:
            below = descent
            if left > 1:
                copy, below = descent[0], &copy
            self.walk(below, end, &self.route, &path)
            if path.end != NULL and self.tuning.merging and not below.past_draw:
                path.end = self.merge(path.end, &below.state)
            batch = self.batch_for(path.end, left)
            self.search(below, path.end, batch, &found)
            back_up(self.tree.nodes, &path, batch, &found, &self.update)
            for seat in range(self.box.seats):
                utilities.of[seat] += found.of[seat] * (<float>batch / count)
            left -= batch

    cdef int batch_for(self, const Node* end, int most) noexcept nogil:
        if most == 1 or end == NULL or not peek(&end.link):
            return 1
        return max(1, min(most, <int>peek(&end.visits) // VISITS_PER_BATCH))

    cdef void walk(self, Descent* descent, Node* start, const Route* route, Path* path) noexcept nogil:
        """Choose and take the steps of one turn. Where a full tree ends, the priors finish it."""
        cdef State* state = &descent.state
        cdef Node* node = start
        cdef Urge urge = Urge(
            route.style.exploration * self.spread, route.style.first_play * self.spread, VIRTUAL_LOSS * self.spread,
            not descent.past_draw,
        )
        cdef Steps available, earlier, asleep = 0
        cdef Children children
        cdef Choice* choice
        cdef Step step = -1
        path.start, path.mover, path.length, path.step_count = start, state.mover, 0, 0
        while step != END_TURN:
            children = acquire(&node.children) if node != NULL else 0
            available = child_steps(children)
            if descent.past_draw or not available:
                available = self.steps_on_route(descent, route, path.step_count, asleep)
            if descent.past_draw and self.tuning.merging and is_minor_choice(state):
                step = first_bit(available)  # it depends on the draw, so a node would split all that follows by luck
            else:
                if node != NULL and available & ~child_steps(children):
                    children = self.expand(node, children, descent, route, available)
                choice = &path.choices[path.length]
                choice[0] = Choice(NULL, -INFINITY, child_steps(children) & ~available, False)
                earlier = 0
                if child_steps(children) == available and not available & (available - 1):
                    choice.node = &self.tree.nodes[first_child(children)]
                elif children:
                    earlier = select(
                        node, &self.tree.nodes[first_child(children)], child_steps(children), available, &urge, choice
                    )
                    if self.shared and choice.node != NULL and peek(&choice.node.visits) < FEW_VISITS:
                        choice.is_pending = True
                        add(&choice.node.pending, 1)
                node = choice.node
                if node != NULL:
                    prefetch_below(self.tree.nodes, node)
                path.length += node != NULL
                step = node.step if node != NULL else self.sample_step(descent, route, available)
                asleep = asleep_after(state, self.box, step, asleep, earlier)
            apply_step(state, self.box, step)
            path.steps[path.step_count] = step
            path.step_count += 1
        path.end = node

    cdef Steps steps_on_route(self, const Descent* descent, const Route* route, int taken, Steps asleep) noexcept nogil:
        cdef float logits[STEP_LIMIT]
        if taken < route.forced_count:
            return bit(route.forced[taken])
        cdef Steps steps = steps_to_search(&descent.state, self.box, route.breadth, asleep)
        cdef Step best = first_bit(steps)
        if not route.is_narrow or not is_minor_choice(&descent.state) or not steps & (steps - 1):
            return steps
        self.judge.weigh(&descent.state, steps, descent.policy, logits)
        while steps:
            best = first_bit(steps) if logits[first_bit(steps)] > logits[best] else best
            steps &= steps - 1
        return bit(best)

    cdef Step sample_step(self, const Descent* descent, const Route* route, Steps steps) noexcept nogil:
        cdef float priors[STEP_LIMIT]
        cdef float left = random_fraction(&self.random)
        if steps & (steps - 1):
            self.judge.weigh(&descent.state, steps, descent.policy, priors)
            to_priors(priors, steps, route.style.prior_scale)
        while steps & (steps - 1) and left > priors[first_bit(steps)]:
            left -= priors[first_bit(steps)]
            steps &= steps - 1
        return first_bit(steps)

    cdef Children expand(
        self, Node* node, Children old, const Descent* descent, const Route* route, Steps steps
    ) noexcept nogil:
        """Give the node a child for each new step, unless the tree is full. Those from other draws move along."""
        cdef float priors[STEP_LIMIT]
        cdef Steps new = steps & ~child_steps(old)
        cdef int index, count = child_count(old) if old else 0
        cdef uint32_t missed = peek(&node.visits) if count else 0
        cdef Index first = self.allocate(count + count_bits(new))
        cdef Node* children = &self.tree.nodes[first]
        if not first:
            return old
        priors[first_bit(steps)] = 1
        if steps & (steps - 1):
            self.judge.weigh(&descent.state, steps, descent.policy, priors)
            to_priors(priors, steps, route.style.prior_scale)
        for index in range(count):
            children[index] = copy_of(&self.tree.nodes[first_child(old) + index])
        while new:
            insert_child(children, count, first_bit(new), priors[first_bit(new)], missed, &self.random)
            new &= new - 1
            count += 1
        cdef Children grown = <Children>(child_steps(old) | steps) << 32 | first
        if not self.shared:
            node.children = grown
        elif not exchange(&node.children, &old, grown):
            return old  # now what another thread has just made
        return grown

    cdef Node* merge(self, Node* node, const State* state) noexcept nogil:
        """The node to go on from at the end of a turn: the first that reached this state."""
        cdef Index first, own = node - self.tree.nodes, link = acquire(&node.link)
        if link:
            return &self.tree.nodes[link - TRANSPOSED] if link & TRANSPOSED else node
        first = first_to_reach(&self.tree.transpositions, key_of(state, self.box), own)
        if first != own:
            publish(&node.link, first | TRANSPOSED)
        return &self.tree.nodes[first]

    cdef Index allocate(self, Index count) noexcept nogil:
        """The first of so many nodes, or 0 if the tree is full."""
        if count > self.free_count:
            self.next_free = 0 if self.tree_is_full else self.tree.hand_out(BLOCK)
            self.tree_is_full = not self.next_free
            self.free_count = 0 if self.tree_is_full else BLOCK
            if self.tree_is_full:
                return 0
        self.next_free += count
        self.free_count -= count
        self.new_nodes += count
        return self.next_free - count
