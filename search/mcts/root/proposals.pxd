"""Where candidates come from. A position can have a million turns, so PUCT walks the steps of the first turn, guided by
what the turns found so far were worth at first sight. A step is closed once every turn below it has been proposed.
"""

from libc.math cimport INFINITY, sqrtf
from libc.stdint cimport uint8_t, uint64_t

from nippon.search.mcts.game cimport (
    END_TURN, MAX_TURN_STEPS, STEP_LIMIT, Components, State, Step, Steps, apply_step, asleep_after, awake, bit, delay,
    has, is_minor_choice, key_of, legal_steps, promising_steps, random_word, usual_minor_step,
)
from nippon.search.mcts.judge cimport Policy
from nippon.search.mcts.nodes cimport (
    PRIOR_ONE, STEP_ROOM, Edges, Link, RankedStep, edges_at, prior_of, rank_by_softmax, step_of,
)
from nippon.search.mcts.root.scope cimport Prefix, Scope
from nippon.search.mcts.update cimport count_visits
from nippon.search.mcts.walker cimport Walker


cdef enum:
    VP_PER_LOGIT = 2  # as in the targets that a policy learns

cdef struct StepNode:
    StepNode* children  # by falling prior
    float visits, value, prior
    uint8_t step, child_count, is_closed

cdef struct Proposal:
    State state  # after the turn
    uint64_t key  # of that state
    Prefix turn
    float prior
    int minor_at  # the place of a minor choice that was narrowed to its likeliest step, or -1
    Steps other_minor_steps
    int length
    StepNode* path[MAX_TURN_STEPS + 1]  # from the top, which stands for the beginning

cdef struct Proposer:
    State root
    Policy policy
    float time_price  # as in `pace.pxd`
    bint is_narrow  # a minor choice gets only its likeliest step
    bint has_skipped  # some turns, because the tree was full


cdef inline bint propose(
    Proposer* proposer, Scope scope, int beginning, StepNode* top, float exploration, Walker walker, Proposal* out
) noexcept nogil:
    """Find a turn that the scope allows, and that was not proposed before. False if none is left."""
    cdef const Prefix* prefix = &scope.beginnings[beginning]
    cdef int index, refused_after
    while not top.is_closed:
        out.state, out.turn = proposer.root, prefix[0]
        out.prior, out.other_minor_steps, out.length, out.path[0] = 1, 0, 1, top
        out.minor_at = -1
        for index in range(prefix.count):
            apply_step(&out.state, walker.box, prefix.steps[index])
        finish_turn(proposer, scope.unpruned, exploration, walker, out)
        out.key = key_of(&out.state, walker.box)
        refused_after = scope.steps_to_refusal(&out.turn, out.key)
        close(out.path, max(1, min(out.length, refused_after - prefix.count + 1)) if refused_after else out.length)
        if not refused_after:
            return True
    return False


cdef inline void finish_turn(
    Proposer* proposer, bint unpruned, float exploration, Walker walker, Proposal* out
) noexcept nogil:
    cdef State* state = &out.state
    cdef StepNode* node = out.path[0]
    cdef Step step = out.turn.steps[out.turn.count - 1] if out.turn.count else -1
    cdef Steps steps, earlier = 0, asleep = 0
    cdef bint is_narrowed
    while step != END_TURN:
        is_narrowed = proposer.is_narrow and is_minor_choice(state)
        if node == NULL or not node.child_count:
            steps = legal_steps(state, walker.box) if unpruned else promising_steps(state, walker.box)
            steps = awake(state, steps, asleep)
            if node != NULL and not add_children(proposer, node, steps, state, walker):
                node, proposer.has_skipped = NULL, True
        if node == NULL:
            step, earlier = walker.likeliest(state, steps, &proposer.policy), 0
        else:
            node = select_child(node, exploration * walker.spread, walker.tuning.first_play * walker.spread, &earlier)
            step, out.path[out.length] = node.step, node
            out.length += 1
            out.prior *= 1 if is_narrowed else node.prior
        if is_narrowed:
            out.minor_at, out.other_minor_steps = out.turn.count, legal_steps(state, walker.box) & ~bit(step)
        asleep = asleep_after(state, walker.box, step, asleep, earlier)
        apply_step(state, walker.box, step)
        out.turn.steps[out.turn.count] = step
        out.turn.count += 1


cdef inline float time_cost(const Proposer* proposer, const State* state, const Components* box) noexcept nogil:
    """In VP, of the steps from the root to this state."""
    cdef int mover = proposer.root.mover
    if not proposer.time_price:
        return 0
    return proposer.time_price * (delay(state, box, mover) - delay(&proposer.root, box, mover))


cdef inline bint add_children(
    const Proposer* proposer, StepNode* node, Steps steps, const State* state, Walker walker
) noexcept nogil:
    """False if the tree is full. A judge's priors know nothing of the cost of time, so that is added."""
    cdef RankedStep ranked[STEP_ROOM]
    cdef float logits[STEP_LIMIT]
    cdef State after
    cdef int step, index
    walker.judge.weigh(state, steps, &proposer.policy, logits)
    for step in range(STEP_LIMIT if proposer.time_price else 0):
        if has(steps, step):
            after = state[0]
            apply_step(&after, walker.box, step)
            if is_minor_choice(&after):
                apply_step(&after, walker.box, usual_minor_step(&after))
            logits[step] -= time_cost(proposer, &after, walker.box) / VP_PER_LOGIT
    cdef float prior, scale = walker.tuning.proposal_prior_scale
    cdef int count = rank_by_softmax(logits, steps, scale, random_word(&walker.random), ranked)
    cdef Link link = walker.allocate((count * sizeof(StepNode) - 1) // sizeof(Edges) + 1)
    if link:
        node.children, node.child_count = <StepNode*>edges_at(walker.tree.lines, link), count
        for index in range(count):
            prior = prior_of(ranked[index]) / <float>PRIOR_ONE
            node.children[index] = StepNode(NULL, 0, 0, prior, step_of(ranked[index]), 0, False)
            node.children[index].is_closed = index and proposer.is_narrow and is_minor_choice(state)
    return link != 0


cdef inline StepNode* select_child(StepNode* node, float exploration, float first_play, Steps* earlier) noexcept nogil:
    """The open child with the best PUCT score, and the steps that stand before it."""
    cdef StepNode* best = NULL
    cdef StepNode* child
    cdef float score, best_score = -INFINITY, urgency = exploration * sqrtf(node.visits)
    cdef Steps passed = 0
    cdef int index
    for index in range(node.child_count):
        child = &node.children[index]
        if not child.is_closed:
            score = child.value if child.visits else node.value - first_play
            score += urgency * child.prior / (1 + child.visits)
            if best == NULL or score > best_score:
                best, best_score, earlier[0] = child, score, passed
        passed |= bit(child.step)
    return best


cdef inline void close(StepNode** path, int length) noexcept nogil:
    """Close the last node, and each above it that has no open child left."""
    cdef int level, index
    path[length - 1].is_closed = True
    for level in reversed(range(length - 1)):
        for index in range(path[level].child_count):
            if not path[level].children[index].is_closed:
                return
        path[level].is_closed = True


cdef inline void count_proposal(const Proposal* proposal, float utility) noexcept nogil:
    cdef int level
    for level in range(proposal.length):
        count_visits(&proposal.path[level].visits, &proposal.path[level].value, 1, utility)
