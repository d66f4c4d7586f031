"""Goods, and the Export action.

Amounts can be taken from different factories exactly when, for every k, there are at least as many factories with
more than k goods as there are amounts above k. `Piles` holds those counts side by side, so one subtraction tells.
"""

from nippon.engine.rules.bits cimport Bits, bit, bit_if, has
from nippon.engine.rules.state cimport CONTRACTS, PRODUCTS, Components, Contract, Piles, Player, Steps
from nippon.engine.rules.tracks cimport gain


cdef inline Piles pile(int goods) noexcept nogil:
    return 0x1111111111111111ULL & (((<Piles>1) << (4 * goods)) - 1)


cdef inline bint covers(Piles stock, Piles needs) noexcept nogil:
    cdef Piles guards = 0x8888888888888888ULL
    return ((stock | guards) - needs) & guards == guards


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
    return player.coverable & ~player.fulfilled


cdef inline Steps suppliers(const Player* player, const Contract* contract, int part, Bits used) noexcept nogil:
    """The factories that can give this amount and leave enough for the contract's later ones."""
    cdef Piles stock = stock_without(player, used)
    cdef Steps products = 0
    cdef int product
    for product in range(PRODUCTS):
        products |= bit_if(
            (player.goods[product] >= contract.amounts[part])
            & covers(stock - pile(player.goods[product]), contract.needs[part + 1]),
            product,
        )
    return products & ~used


cdef inline void close_contract(Player* player, const Components* box, int contract) noexcept nogil:
    gain(player, box, &box.contracts[contract].pay)
    player.yen += player.lasting.export_yen
    player.vp += player.lasting.export_vp
    player.fulfilled |= bit(contract)
