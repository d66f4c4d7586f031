"""A state that Python can step through. Every method checks what it is given, so no call can corrupt the state."""

from libc.stdint cimport uint64_t

from nippon.engine.rules.bits cimport Bits, has
from nippon.engine.rules.chance cimport Random, random_member
from nippon.engine.rules.export cimport amount_due
from nippon.engine.rules.flow cimport resume_play
from nippon.engine.rules.playout cimport play_out
from nippon.engine.rules.scoring cimport winners
from nippon.engine.rules.state cimport (
    CHOOSE_ACTION, COLOURS, DRAW, GOLDEN_SPACE, MAP_SLOTS, MOST_PER_ACTION, PRODUCTS, STEP_LIMIT, State, Step, Steps,
    Workers, has_ended,
)
from nippon.engine.rules.steps cimport apply_step, legal_steps
from nippon.engine.rules.workers cimport filling_slots, move_worker, next_to_fill, random_colour, workers_wanted

from nippon.engine.table import lap_space


cdef class Cursor:
    """A game at any step, in the middle of a turn too. Made by `packing.pack`."""

    def __init__(self):
        raise TypeError("a Cursor comes from packing.pack")

    def copy(self):
        cdef Cursor twin = Cursor.__new__(Cursor)
        twin.state = self.state
        twin.compiled = self.compiled
        return twin

    def key(self):
        """Bytes that are equal exactly when the states are."""
        return (<char*>&self.state)[:sizeof(State)]

    @property
    def phase(self):
        return self.state.phase

    @property
    def seat(self):
        return self.state.mover

    @property
    def turns_played(self):
        return self.state.turns_played

    @property
    def marker(self):
        """Its space, from 1 to 8."""
        if self.state.marker < GOLDEN_SPACE:
            return self.state.marker
        return lap_space(self.state.final_turns_left, self.compiled.box.seats)

    @property
    def has_ended(self):
        return has_ended(&self.state)

    @property
    def vp(self):
        return tuple([self.state.players[seat].vp for seat in range(self.compiled.box.seats)])

    @property
    def winners(self):
        """The seats that win; none before the end."""
        cdef Bits seats = winners(&self.state, &self.compiled.box) if has_ended(&self.state) else 0
        cdef int seat
        return tuple([seat for seat in range(self.compiled.box.seats) if has(seats, seat)])

    @property
    def move(self):
        return self.state.move

    @property
    def amount_due(self):
        """While a supplier is chosen: what is left to pay of the contract's amount at hand."""
        return amount_due(&self.state, &self.compiled.box)

    @property
    def bag(self):
        return [self.state.bag.of[colour] for colour in range(COLOURS)]

    @property
    def workers_wanted(self):
        return workers_wanted(&self.state, &self.compiled.box) if self.state.phase == DRAW else 0

    def product_on(self, int slot):
        return self.state.map.product[checked(slot, MAP_SLOTS)]

    def tile_on(self, int slot):
        return self.state.map.tile[checked(slot, MAP_SLOTS)]

    def tile_value(self, int product, int goods):
        return self.compiled.box.products[checked(product, PRODUCTS)].influence[checked(goods - 1, MOST_PER_ACTION)]

    def legal_steps(self):
        cdef Steps steps = legal_steps(&self.state, &self.compiled.box)
        cdef Step step
        return [step for step in range(STEP_LIMIT) if has(steps, step)]

    def allows(self, Step step):
        return is_legal(self, step)

    def take(self, Step step):
        """Apply the step if it is legal, and say whether it was."""
        if not is_legal(self, step):
            return False
        apply_step(&self.state, &self.compiled.box, step)
        return True

    def after(self, Step step):
        twin = self.copy()
        if not twin.take(step):
            raise ValueError(f"step {step} is not legal")
        return twin

    def draw(self, colours):
        """Put the drawn workers on the board."""
        cdef State state = self.state
        cdef bint slots_too = filling_slots(&state)
        cdef int colour
        if state.phase != DRAW or len(colours) != self.workers_wanted:
            raise ValueError("that is not the draw that is due")
        for colour in colours:
            if not state.bag.of[checked(colour, COLOURS)]:
                raise ValueError("that worker is not in the bag")
            move_worker(&state.bag, next_to_fill(&state, &self.compiled.box, slots_too), colour)
        resume_play(&state)
        self.state = state

    def random_draw(self, uint64_t seed):
        cdef Random random = Random(seed)
        cdef Workers bag = self.state.bag, drawn = self.state.bag
        colours = []
        for _ in range(self.workers_wanted):
            colours.append(random_colour(&bag, &random))
            move_worker(&bag, &drawn, colours[len(colours) - 1])
        return colours

    def random_turn(self, uint64_t seed):
        """The steps of one turn, each chosen uniformly."""
        cdef Random random = Random(seed)
        cdef State state = self.state
        cdef Steps steps = legal_steps(&state, &self.compiled.box)
        cdef Step step
        chosen = []
        while steps and state.turns_played == self.state.turns_played:
            step = random_member(&random, steps)
            chosen.append(step)
            apply_step(&state, &self.compiled.box, step)
            steps = legal_steps(&state, &self.compiled.box)
        return chosen

    def played_out(self, uint64_t seed):
        """The end of a game of uniformly random steps from here."""
        cdef Random random = Random(seed)
        cdef Cursor end = self.copy()
        cdef Steps steps = legal_steps(&end.state, &self.compiled.box)
        while steps and end.state.phase != CHOOSE_ACTION:
            apply_step(&end.state, &self.compiled.box, random_member(&random, steps))
            steps = legal_steps(&end.state, &self.compiled.box)
        play_out(&end.state, &self.compiled.box, &random)
        return end


cdef bint is_legal(Cursor cursor, Step step) noexcept:
    return 0 <= step < STEP_LIMIT and has(legal_steps(&cursor.state, &cursor.compiled.box), step)


cdef int checked(int index, int size) except -1:
    if not 0 <= index < size:
        raise IndexError(index)
    return index
