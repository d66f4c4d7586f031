"""A tree's whole first turns, for Python to rank."""

from libc.stdint cimport uint64_t

from nippon.engine.rules.state cimport END_TURN, State
from nippon.engine.rules.steps cimport apply_step
from nippon.search.mcts.game cimport plan_of
from nippon.search.mcts.tree cimport Node, Tree, note_of


cdef class Branch:
    """One first turn. It reads its tree, so it is good until that tree runs again."""

    cdef readonly uint64_t plan
    cdef readonly tuple steps
    cdef Tree tree
    cdef const Node* node

    def __init__(self):
        raise TypeError("branches come from a tree")

    @property
    def visits(self):
        return self.node.visits

    @property
    def value(self):
        return self.node.value

    @property
    def win_sums(self):
        return [note_of(self.tree.nodes, self.node).win[seat] for seat in range(self.tree.box.seats)]

    @property
    def vp_sums(self):
        return [note_of(self.tree.nodes, self.node).vp[seat] for seat in range(self.tree.box.seats)]

    def line(self, int most_turns):
        """The turn's steps, then the most visited ones after it."""
        cdef const Node* node = self.node
        cdef const Node* children
        cdef int index, count, turns = 1
        steps = list(self.steps)
        while node.child_count and turns < most_turns:
            children, count = &self.tree.nodes[node.children], node.child_count
            node = children
            for index in range(1, count):
                if (children[index].visits, children[index].value) > (node.visits, node.value):
                    node = &children[index]
            steps.append(node.step)
            turns += node.step == END_TURN
            if node.transposed:
                node = &self.tree.nodes[node.children]
        return steps


def branches(Tree tree not None):
    cdef int index
    found = []
    for index in range(tree.beginning_count):
        collect(tree, &tree.nodes[1 + index], &tree.root, (), found)
    return found


cdef collect(Tree tree, const Node* node, const State* state, tuple steps, list found):
    cdef const Node* child
    cdef State after
    cdef Branch branch
    cdef int index
    for index in range(node.child_count):
        child = &tree.nodes[node.children + index]
        if child.step == END_TURN and child.note:
            branch = Branch.__new__(Branch)
            branch.plan, branch.steps, branch.tree, branch.node = plan_of(state), steps + (END_TURN,), tree, child
            found.append(branch)
        elif child.step != END_TURN and child.visits:
            after = state[0]
            apply_step(&after, tree.box, child.step)
            collect(tree, child, &after, steps + (child.step,), found)
