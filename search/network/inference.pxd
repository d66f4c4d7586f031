from libc.stdint cimport int64_t, uint16_t, uint64_t

from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.state cimport MAX_SEATS, State, Steps
from nippon.search.mcts.game cimport Outcome
from nippon.search.mcts.judge cimport Judge, Policy
from nippon.search.network.cache cimport ENTRIES, PLACES, Cache
from nippon.search.network.features.appraisal cimport Appraisal
from nippon.search.network.features.contests cimport Reach
from nippon.search.network.features.holdings cimport Holdings
from nippon.search.network.features.layout cimport InputRow
from nippon.search.network.features.regions cimport Survey
from nippon.search.network.kernels cimport Kernels, Units
from nippon.search.network.ledger cimport Ledger
from nippon.search.network.weights cimport Weights


cdef struct SeatKey:
    Holdings holdings
    int64_t seat  # the rest of its inputs are then more alike

cdef struct KeptSeat:  # beside an `Accumulator`
    uint64_t map_hash  # of the map that its inputs describe
    Reach reach
    int achievement_vp

cdef struct Lookup:  # of one seat
    SeatKey key
    bint is_known
    size_t number, start  # the seat's own entry, and the one that its first layer starts from

cdef struct MapLookup:
    uint64_t hash
    bint is_known
    Survey* survey


cdef class NetworkJudge(Judge):
    cdef Weights weights
    cdef const Kernels* kernels
    cdef float more_vp_per_turn, sharper, most_vp
    cdef float sharpness  # of the last outcome
    cdef Appraisal appraisal
    cdef InputRow rows[MAX_SEATS]
    cdef Cache maps  # of a `Survey`
    cdef Cache seats  # of an `Accumulator`
    cdef KeptSeat kept[ENTRIES]
    cdef uint16_t similar[PLACES]  # by `outline_hash`: where new holdings start from

    cdef void evaluate(self, const State* state, Random* random, Outcome* outcome, Policy* policy) noexcept nogil
    cdef void settle(self, const State* state, Outcome* outcome) noexcept nogil
    cdef void weigh(self, const State* state, Steps steps, const Policy* policy, float* logits) noexcept nogil
    cdef void enter_forecast(self, const State* state, Ledger* ledger) noexcept nogil
    cdef int run_first_layers(self, const State* state, int* promised, Units* units) noexcept nogil
    cdef inline void look_up_map(self, const State* state, MapLookup* lookup) noexcept nogil
    cdef inline void look_up_seat(self, const State* state, int seat, Lookup* lookup) noexcept nogil
    cdef inline const KeptSeat* describe_board(
        self, const State* state, const MapLookup* map_lookup, const Lookup* lookup
    ) noexcept nogil
