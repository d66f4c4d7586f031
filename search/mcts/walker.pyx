"""One thread of an information-set Monte Carlo tree search. It knows the game through `game.pxd` and a `Judge`.

An iteration follows steps down to the end of a turn that has not been judged yet, and judges it. Above the first draw
a node stands for one state. Below it a node stands for many, so its steps are listed afresh on each visit.

A turn with many visits would be chosen again and again, so it gets a batch of iterations at once. The way down to it is
then walked once for all of them, and threads seldom write to the same edges.
"""

cimport cython
from libc.stdint cimport uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from nippon.search.mcts.atomics cimport acquire, peek, peek_float, poke, poke_float, publish
from nippon.search.mcts.game cimport (
    END_TURN, STEP_LIMIT, Outcome, apply_step, asleep_after, awake, bit, copy_state, draw_if_due, final_outcome,
    first_bit, has, is_minor_choice, is_over, key_of, last_mover, promising_steps, random_word, usual_minor_step,
)
from nippon.search.mcts.hindsight cimport (
    correct_vp, enter_errors, enter_turn, fetch_errors, guide_logits, way_after, weight_of,
)
from nippon.search.mcts.newer_cpu cimport for_newer_cpu, has_newer_cpu
from nippon.search.mcts.nodes cimport (
    EDGE_LANES, GROUP_BITS, NO_STEP, NODE_LINES, STEP_ROOM, Edges, RankedStep, edge_of, edges_at, groups_at, node_at,
    prefetch, rank_by_softmax, ranked_step, select_edge, sort_steps, steps_before, write_edges,
)
from nippon.search.mcts.transpositions cimport look_up, remember
from nippon.search.mcts.update cimport add_virtual_loss, back_up, count_leaf, count_visits, find_utilities, move_outcome
from nippon.search.mcts.views cimport find_views


cdef enum:
    BLOCK = 256  # the lines that a thread takes from the tree at once
    KEPT_FROM = 8  # visits; such a node is defended in the transpositions against those with fewer

cdef float BATCH_SHARE = 0.4  # of a turn's visits
cdef float VIRTUAL_LOSS = 1  # in standard deviations of the utilities seen


@cython.final
cdef class Walker:
    def __cinit__(self, Tree tree not None, Judge judge not None, tuning, uint64_t seed, bint shared=False):
        self.tree, self.judge, self.box = tree, judge, &judge.compiled.box
        self.tuning, self.random, self.shared = tuning, Random(seed), shared
        self.has_hindsight = self.tuning.vp_hindsight or self.tuning.step_hindsight
        self.scratch = <Scratch*>malloc(sizeof(Scratch))
        if self.scratch == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.scratch)

    cdef void reset(self, int root_mover) noexcept nogil:
        """For a new search."""
        self.root_mover, self.free_count, self.tree_is_full = root_mover, 0, False

    cdef int batch_for(self, const Descent* descent, int most) noexcept nogil:
        """The iterations to `search` at once. If other turns have reached this state, it links to their node."""
        if descent.link == NULL:
            return 1
        cdef Link link = acquire(descent.link)
        if not link and not descent.past_draw:
            self.new_key = key_of(descent.state, self.box)
            link = look_up(&self.tree.transpositions, self.new_key)
            if link:
                publish(descent.link, link)
        cdef const Node* node = node_at(self.tree.lines, link)
        if node == NULL:
            return 1
        prefetch(edges_at(self.tree.lines, peek(&node.choices)))
        return max(1, <int>min(<float>most, peek_float(&node.visits) * BATCH_SHARE))

    cdef void search(self, const Descent* descent, int count, Returns* found) noexcept nogil:
        """Share so many iterations among the next seat's turns, and find their mean utilities. It spoils the state."""
        cdef Link link = acquire(descent.link) if descent.link != NULL else 0
        cdef Node* node = node_at(self.tree.lines, link)
        cdef size_t index
        cdef int batch, length, left = count, mover = descent.state.mover
        cdef int previous = last_mover(descent.state, self.box)
        cdef float gain, weight
        cdef Descent below
        cdef Returns part
        cdef Views views
        cdef const Node* end
        if node == NULL or descent.turns == MOST_TURNS:
            self.judge_leaf(descent, count, found)
            return
        cdef uint32_t visits = <uint32_t>min(peek_float(&node.visits), 1e9)
        if visits >= KEPT_FROM and visits ^ (visits + count) > visits and not descent.past_draw:  # they double
            remember(&self.tree.transpositions, key_of(descent.state, self.box), visits + count, link)
        memset(found, 0, sizeof(Returns))
        if self.has_hindsight:
            find_views(descent.state, self.box, &views)
        while left:
            below = descent[0]
            below.views = &views
            if left > 1:
                below.state = &self.scratch.states[descent.turns]
                copy_state(descent.state, self.box, below.state)
            below.past_draw |= draw_if_due(below.state, self.box, &self.random)
            if has_newer_cpu():
                walk_on_newer_cpu(self, &below, node)
            else:
                self.walk(&below, node)
            batch, length = self.batch_for(&below, left), below.path - descent.path
            if self.shared:
                add_virtual_loss(descent.path, length, batch, VIRTUAL_LOSS * self.spread)
            self.search(&below, batch, &part)
            back_up(descent.path, length, batch, part.utilities.of[mover], self.shared)
            if self.has_hindsight:
                gain, weight = part.utilities.of[mover] - node.next_value, weight_of(batch, visits + count)
                enter_turn(&self.tree.tallies, &views, descent.path, length, gain, weight)
            end = node_at(self.tree.lines, acquire(below.link)) if below.link != NULL else NULL
            if end != NULL and length:  # its value also has the visits that came by other ways
                poke_float(&below.path[-1].group.values[below.path[-1].lane], peek_float(&end.value))
            for index in range(sizeof(Returns) // sizeof(float)):
                (<float*>found)[index] += (<float*>&part)[index] * batch
            left -= batch
        for index in range(sizeof(Returns) // sizeof(float)):
            (<float*>found)[index] /= count
        count_visits(&node.visits, &node.value, count, found.utilities.of[previous])
        move_outcome(&node.outcome, &found.outcome, count / peek_float(&node.visits))
        if self.has_hindsight:
            weight = weight_of(count, visits + count)
            enter_errors(&self.tree.tallies, &views, node.judged_vp, found.outcome.vp, self.box.seats, weight)

    cdef void judge_leaf(self, const Descent* descent, int count, Returns* found) noexcept nogil:
        """It gets a node, unless the game is over or the tree is full."""
        cdef State* state = descent.state
        cdef Link link = 0
        cdef Node unkept
        cdef Node* node = &unkept
        memset(&found.outcome, 0, sizeof(Outcome))
        draw_if_due(state, self.box, &self.random)
        if is_over(state):
            final_outcome(state, self.box, &found.outcome)
        else:
            if descent.link != NULL and not peek(descent.link):
                link = self.allocate(NODE_LINES)
                node = node_at(self.tree.lines, link) if link else node
            self.judge_with_hindsight(state, node, &found.outcome)
        find_utilities(&found.outcome, self.box.seats, &self.tuning, &found.utilities)
        count_leaf(
            &self.moments, found.utilities.of[self.root_mover], found.outcome.win[self.root_mover], &self.tuning, count
        )
        self.depth = max(self.depth, descent.turns)
        if link:
            node.choices, node.visits, node.outcome = 0, 1, found.outcome
            node.value = found.utilities.of[last_mover(state, self.box)]
            node.next_value = found.utilities.of[state.mover]
            publish(descent.link, link)
            self.new_nodes += 1
            if not descent.past_draw:
                remember(&self.tree.transpositions, self.new_key, 1, link)

    cdef inline void judge_with_hindsight(self, const State* state, Node* node, Outcome* outcome) noexcept nogil:
        cdef Views views
        if self.has_hindsight:
            find_views(state, self.box, &views)
            fetch_errors(&self.tree.tallies, &views)
        self.judge.evaluate(state, &self.random, outcome, &node.policy)
        if self.has_hindsight:
            memcpy(node.judged_vp, outcome.vp, sizeof(node.judged_vp))
            correct_vp(&self.tree.tallies, &views, self.tuning.vp_hindsight, self.box.seats, outcome.vp)
            self.judge.settle(state, outcome)

    cdef void walk(self, Descent* descent, Node* start) noexcept nogil:
        """Choose and take the steps of one turn. Where a full tree ends, the likeliest steps finish it."""
        cdef State* state = descent.state
        cdef const Components* box = self.box
        cdef Edges* lines = self.tree.lines
        cdef float exploration = self.tuning.exploration * self.spread
        cdef float first_play = self.tuning.first_play * self.spread
        cdef Link* link = &start.choices
        cdef Link choices
        cdef Edges* edges
        cdef Edge edge
        cdef Steps available, asleep = 0
        cdef Step step
        cdef int number
        descent.way = 0
        while True:
            choices, available, number = acquire(link) if link != NULL else 0, 0, -1
            if descent.past_draw or not choices:
                available = awake(state, promising_steps(state, box), asleep)
                if available == bit(END_TURN) and not groups_at(choices):
                    break
                edges = edges_at(lines, choices)
                if link != NULL and available & ~steps_before(edges, groups_at(choices) * EDGE_LANES):
                    choices = self.expand(link, choices, descent, available, start)
                    number = -1 if descent.past_draw else 0  # of new edges, the first is the best
                if not choices:
                    step, link, asleep = self.likeliest(state, available, &start.policy), NULL, 0
                    if step == END_TURN:
                        break
                    apply_step(state, box, step)
                    continue
            elif not groups_at(choices):
                break
            edges = edges_at(lines, choices)
            if available and number:  # apart, so that the commoner case is compiled for itself
                number = select_edge(edges, groups_at(choices), available, exploration, first_play)
            elif number:
                number = select_edge(edges, groups_at(choices), 0, exploration, first_play)
            edge = descent.path[0] = edge_of(edges, number)
            descent.path += 1
            step, link = edge.group.steps[edge.lane], &edge.group.below[edge.lane]
            choices, descent.way = peek(link), way_after(descent.way, step)
            prefetch(edges_at(lines, choices))
            prefetch(edges_at(lines, choices) + 1)
            if step == END_TURN:
                break
            if number or asleep:
                asleep = asleep_after(state, box, step, asleep, steps_before(edges, number) & (available or ~<Steps>0))
            apply_step(state, box, step)
            if is_minor_choice(state):
                step = usual_minor_step(state) if descent.past_draw else peek(&edge.group.minor_steps[edge.lane])
                if step == NO_STEP:
                    step = self.likeliest(state, promising_steps(state, box), &start.policy)
                    poke(&edge.group.minor_steps[edge.lane], step)
                apply_step(state, box, step)
        apply_step(state, box, END_TURN)
        descent.link = link
        descent.turns += 1

    cdef Step likeliest(self, const State* state, Steps steps, const Policy* policy) noexcept nogil:
        cdef float logits[STEP_LIMIT]
        cdef Step best = first_bit(steps)
        if steps & (steps - 1):
            self.judge.weigh(state, steps, policy, logits)
            while steps:
                best = first_bit(steps) if logits[first_bit(steps)] > logits[best] else best
                steps &= steps - 1
        return best

    cdef Link expand(self, Link* link, Link old, const Descent* at, Steps steps, const Node* start) noexcept nogil:
        """Link to an edge for each step, and for each `old` one that other draws offered. 0 if the tree is full."""
        cdef RankedStep ranked[STEP_ROOM]
        cdef float logits[STEP_LIMIT]
        cdef float per_utility = self.tuning.step_hindsight / self.spread
        logits[first_bit(steps)] = 0
        if steps & (steps - 1):
            self.judge.weigh(at.state, steps, &start.policy, logits)
            if self.has_hindsight:
                guide_logits(&self.tree.tallies, at.views, at.way, steps, per_utility, logits)
        cdef int count = rank_by_softmax(logits, steps, self.tuning.prior_scale, random_word(&self.random), ranked)
        if old:
            count = add_old_steps(ranked, count, steps, edges_at(self.tree.lines, old), groups_at(old))
        cdef int groups = (count + EDGE_LANES - 1) // EDGE_LANES
        cdef Link new = self.allocate(groups)
        if not new:
            return 0
        write_edges(edges_at(self.tree.lines, new), ranked, count, start.next_value)
        if old:
            carry_over(self.tree.lines, old, edges_at(self.tree.lines, new), count)
        publish(link, new | groups)
        return new | groups

    cdef Link allocate(self, int lines) noexcept nogil:
        """A link to so many lines, or 0 if the tree is full."""
        if lines > self.free_count:
            self.next_free = 0 if self.tree_is_full else self.tree.hand_out(BLOCK)
            self.tree_is_full = not self.next_free
            self.free_count = 0 if self.tree_is_full else BLOCK
            if self.tree_is_full:
                return 0
        self.next_free += lines
        self.free_count -= lines
        prefetch(self.tree.lines + self.next_free + min(self.free_count, 4))
        return (self.next_free - lines) << GROUP_BITS


cdef for_newer_cpu walk_on_newer_cpu(Walker walker, Descent* descent, Node* start) noexcept nogil:
    walker.walk(descent, start)


cdef int add_old_steps(RankedStep* ranked, int count, Steps steps, Edges* old, int groups) noexcept nogil:
    cdef RankedStep unsorted[STEP_ROOM]
    cdef Edge edge
    cdef int number
    for number in range(count):
        unsorted[number] = ranked[number]
    for number in range(groups * EDGE_LANES):
        edge = edge_of(old, number)
        if edge.group.priors[edge.lane] and not has(steps, edge.group.steps[edge.lane]):
            unsorted[count] = ranked_step(edge.group.steps[edge.lane], edge.group.priors[edge.lane])
            count += 1
    sort_steps(unsorted, count, ranked)
    return count


cdef void carry_over(Edges* lines, Link old, Edges* edges, int count) noexcept nogil:
    """What was found below the old link: its edges, or the node after the end of the turn."""
    cdef Edge source, target
    cdef int number, old_number
    for number in range(count):
        target = edge_of(edges, number)
        if not groups_at(old) and target.group.steps[target.lane] == END_TURN:
            target.group.below[target.lane] = old
        for old_number in range(groups_at(old) * EDGE_LANES):
            source = edge_of(edges_at(lines, old), old_number)
            if source.group.steps[source.lane] == target.group.steps[target.lane]:
                target.group.visits[target.lane] = peek_float(&source.group.visits[source.lane])
                target.group.values[target.lane] = peek_float(&source.group.values[source.lane])
                target.group.below[target.lane] = acquire(&source.group.below[source.lane])
