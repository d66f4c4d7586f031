"""Goods, and the Export action.

Amounts can be taken from different factories exactly when, for every k, there are at least as many factories with
more than k goods as there are amounts above k. `Piles` holds those counts side by side, so one subtraction tells.
What the counts lack, added up, is the number of wild goods that it takes.
"""

from nippon.engine.rules.bits cimport Bits, bit, bit_if, has
from nippon.engine.rules.state cimport (
    CONTRACTS, PRODUCTS, WILD, Components, Contract, Piles, Player, State, Steps, mover,
)
from nippon.engine.rules.tracks cimport gain


cdef inline Piles pile(int goods) noexcept nogil:
    return 0x1111111111111111ULL & (((<Piles>1) << (4 * goods)) - 1)


cdef inline bint covers(Piles stock, Piles needs) noexcept nogil:
    cdef Piles guards = 0x8888888888888888ULL
    return ((stock | guards) - needs) & guards == guards


cdef inline int shortfall(Piles stock, Piles needs) noexcept nogil:
    """The fewest wild goods with which the stock is enough."""
    cdef Piles guards = 0x8888888888888888ULL, low_nibbles = 0x0F0F0F0F0F0F0F0FULL
    cdef Piles differences = (needs | guards) - stock
    cdef Piles lacking = differences & ((differences & guards) >> 3) * 7  # a guard survives where the need is greater
    cdef Piles by_byte = (lacking & low_nibbles) + (lacking >> 4 & low_nibbles)
    return by_byte * 0x0101010101010101ULL >> 56


cdef inline Piles stock_without(const Player* player, Bits used) noexcept nogil:
    cdef Piles stock = 0
    cdef int product
    for product in range(PRODUCTS):
        stock += pile(player.goods[product] * has(~used, product))
    return stock


cdef inline void add_goods(Player* player, const Components* box, int product, int change) noexcept nogil:
    """Every change of goods comes through here, which keeps what is derived from them."""
    cdef int contract, goods = player.goods[product] + change
    cdef Piles stock = player.stock - pile(player.goods[product]) + pile(goods)
    cdef Bits coverable = 0
    for contract in range(CONTRACTS):
        coverable |= bit_if(covers(stock, box.contracts[contract].needs[0]), contract)
    player.goods[product], player.stock, player.coverable = goods, stock, coverable
    player.stocked = player.stocked & ~bit(product) | bit_if(goods != 0, product)
    player.unfilled = player.unfilled & ~bit(product) | bit_if(goods < box.storage, product)


cdef inline Steps fulfillable_contracts(const Player* player) noexcept nogil:
    """With the factories' goods alone."""
    return player.coverable & ~player.fulfilled


cdef inline Steps contracts_within_reach(const Player* player, const Components* box) noexcept nogil:
    """With the wild goods too."""
    cdef Steps contracts = 0
    cdef int contract
    if not player.wild_goods:
        return fulfillable_contracts(player)
    for contract in range(CONTRACTS):
        contracts |= bit_if(shortfall(player.stock, box.contracts[contract].needs[0]) <= player.wild_goods, contract)
    return contracts & ~player.fulfilled


cdef inline int amount_due(const State* state, const Components* box) noexcept nogil:
    """What is left to pay of the amount at hand."""
    return box.contracts[state.move.contract].amounts[state.move.next_amount] - state.move.wild_goods


cdef inline int wild_goods_paid(int step) noexcept nogil:
    return step - WILD + 1


cdef inline Steps suppliers(const Player* player, Bits used, int amount, Piles later, int wild_goods) noexcept nogil:
    """The unused factories that can give an amount and leave enough, with these wild goods, for the later ones."""
    cdef Piles left, stock = stock_without(player, used)
    cdef Steps products = 0
    cdef int product
    cdef bint enough
    for product in range(PRODUCTS):
        left = stock - pile(player.goods[product])
        enough = shortfall(left, later) <= wild_goods if wild_goods else covers(left, later)
        products |= bit_if((player.goods[product] >= amount) & enough, product)
    return products & ~used


cdef inline Steps supply_steps(const State* state, const Components* box) noexcept nogil:
    """An amount is paid by a factory, by wild goods and then a factory, or by wild goods alone."""
    cdef const Player* player = mover(state)
    cdef Bits used = state.move.products_used
    cdef Piles later = box.contracts[state.move.contract].needs[state.move.next_amount + 1]
    cdef int paid, amount = amount_due(state, box)
    cdef Steps steps = suppliers(player, used, amount, later, player.wild_goods)
    cdef bint possible
    if state.move.wild_goods:
        return steps
    for paid in range(1, min(amount, player.wild_goods) + 1):
        if paid == amount:
            possible = shortfall(stock_without(player, used), later) <= player.wild_goods - paid
        else:
            possible = suppliers(player, used, amount - paid, later, player.wild_goods - paid) != 0
        steps |= bit_if(possible, WILD + paid - 1)
    return steps


cdef inline void close_contract(Player* player, const Components* box, int contract) noexcept nogil:
    gain(player, box, &box.contracts[contract].pay)
    player.yen += player.lasting.export_yen
    player.vp += player.lasting.export_vp
    player.fulfilled |= bit(contract)
