"""What the network sees, by name, so that it can be held to the engine's rules."""

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.state cimport MAX_SEATS, SHIP, TRAIN, Components
from nippon.search.network.features cimport describe_seats
from nippon.search.network.features.appraisal cimport Appraisal, appraise
from nippon.search.network.features.layout cimport InputRow, LastingInputs
from nippon.search.network.traits cimport list_traits, open_decision
from nippon.search.network.traits.kinds cimport (
    ACTION_MOVES_MARKER, FACTORY_COAL, FACTORY_GAINS, FACTORY_GOODS, FACTORY_LASTING, FACTORY_LASTING_WORTH,
    FACTORY_MACHINES, FACTORY_OUTPUT, FACTORY_PIECES, FACTORY_WORTH, LEADER_SWING, OWN_SWING, RIVALS_SWING, SHIP_SWING,
)
from nippon.search.network.traits.lists cimport Decision, Traits

cdef LastingInputs no_effects
_GAINS = ("yen", "coal", "blueprints", "vp", "income_steps", "coal_steps", "knowledge_steps")
_NAMES = {  # of the traits that show a factory's effects, and of those that foresee a rule
    FACTORY_GOODS: "goods",
    FACTORY_MACHINES: "machines",
    FACTORY_PIECES + <int>SHIP: "ships",
    FACTORY_PIECES + <int>TRAIN: "trains",
    FACTORY_COAL: "coal",
    FACTORY_OUTPUT: "output",
    **{kind: f"gains.{name}" for kind, name in enumerate(_GAINS, FACTORY_GAINS)},
    **{kind: f"lasting.{name}" for kind, name in enumerate(<object>no_effects, FACTORY_LASTING)},
    ACTION_MOVES_MARKER: "moves_marker",
    OWN_SWING: "own_swing",
    RIVALS_SWING: "rivals_swing",
    LEADER_SWING: "leader_swing",
    SHIP_SWING: "ship_swing",
    FACTORY_WORTH: "worth",
    FACTORY_LASTING_WORTH: "lasting_worth",
}


def seen_inputs(Cursor cursor not None):
    """For each seat, its inputs as nested dictionaries, and the VP that the value head adds to."""
    cdef const Components* box = &cursor.compiled.box
    cdef InputRow rows[MAX_SEATS]
    cdef Appraisal appraisal
    cdef int promised[MAX_SEATS]
    cdef int seat
    appraise(box, &appraisal)
    describe_seats(&cursor.state, box, &appraisal, rows, promised)
    return [dict(rows[seat].named, promised_vp=promised[seat]) for seat in range(box.seats)]


def seen_traits(Cursor cursor not None, int step, int leader=0):
    """A legal step's amounts, by the trait's name or else its number."""
    cdef Decision decision
    cdef Appraisal appraisal
    cdef Traits traits
    cdef size_t index
    if not cursor.allows(step) or not 0 <= leader < cursor.compiled.box.seats:
        raise ValueError("the step or the seat is not legal")
    appraise(&cursor.compiled.box, &appraisal)
    open_decision(&decision, &cursor.state, &cursor.compiled.box, &appraisal, leader)
    list_traits(&decision, step, &traits)
    amounts = {traits.kinds[index]: traits.amounts[index] for index in range(traits.count)}
    return {_NAMES.get(kind, kind): amount for kind, amount in amounts.items()}
