import subprocess
import sys

import numpy as np
import pytest

from nippon.engine import Components, NipponError, Position, names
from nippon.engine.arrays import array_parts, layout_for, position_array, random_playouts
from nippon.engine.stepping import cursor_of
from tests.helpers import GAMES, position_with, reference_game


def counts(workers):
    return [workers.count(colour) for colour in names.COLOURS]


@pytest.mark.parametrize("name", ["scarce/3p-1.txt", f"effects/{min(GAMES.glob('effects/4p*')).name}"])
def test_an_array_holds_the_table_with_the_chosen_seat_first(name):
    for played in reference_game(name).turns[::9]:
        position, table = played.before, played.before.table
        parts = {key: part.tolist() for key, part in array_parts(position_array(position, 1), position).items()}
        boards, slots = [*table.players[1:], table.players[0]], [slot for city in table.cities for slot in city]
        assert parts["to_move"].index(1) == (table.seat_to_move - 1) % position.players
        assert parts["clock"] == pytest.approx([table.marker, table.final_turns_left, table.turns_played / 600])
        assert parts["slots"] + parts["rows"] == list(map(counts, table.slots + table.rows))
        assert (parts["rewards"], parts["extra_tiles"]) == (list(map(list, table.rewards)), [table.extra_tiles])
        assert [names.PRODUCTS[row.index(1)] for row in parts["city_products"]] == [slot.product for slot in slots]
        assert parts["tiles"][0] == [slot.tile.value if slot.tile and slot.tile.seat == 1 else 0 for slot in slots]
        for row, board in enumerate(boards):
            supplies = board.vp / 100, board.yen / 10_000, board.coal, board.blueprints
            assert parts["supplies"][row] == pytest.approx(
                [*supplies, *map(board.step, names.TRACKS), board.spare_machines]
            )
            assert (parts["workers"][row], parts["wild_goods"][row]) == (counts(board.workers), board.wild_goods)
            assert (parts["ships"][row], parts["trains"][row]) == (list(board.ships), list(board.trains))
            assert np.flatnonzero(parts["contracts"][row]).tolist() == [each - 1 for each in board.contracts_fulfilled]
            covers = {cover.achievement: cover.multiplier for cover in board.achievements}
            assert parts["multipliers"][row] == [covers.get(achievement, 0) for achievement in names.ACHIEVEMENTS]
            built = [(index, index // 4) for index in np.flatnonzero(parts["factories"][row])]
            assert [
                (names.FACTORIES[index], parts["goods"][row][product], parts["machines"][row][product])
                for index, product in built
            ] == [(factory.id, factory.goods, factory.machine) for factory in board.factories]


def test_the_seat_to_move_is_first_by_default_and_a_stack_has_parts_too():
    positions = [played.before for played in reference_game("standard/2p-1.txt").turns[:3]]
    parts = array_parts(np.stack(list(map(position_array, positions))), positions[0])
    assert parts["to_move"].tolist() == [[1, 0]] * 3
    assert parts["tiles"].shape == (3, 2, 32)


def test_playouts_are_those_of_the_engine_and_follow_their_seed():
    position = reference_game("standard/3p-1.txt").turns[40].before
    playouts = random_playouts(position, 50, seed=7)
    end = cursor_of(position).played_out(7)
    assert (tuple(playouts.vp[0]), tuple(np.flatnonzero(playouts.wins[0]))) == (end.vp, end.winners)
    assert ((playouts.wins > 0) == (playouts.vp == playouts.vp.max(axis=1, keepdims=True))).all()
    assert len(np.unique(playouts.vp, axis=0)) > 45
    assert np.array_equal(random_playouts(position, 50, seed=7).vp, playouts.vp)
    assert not np.array_equal(random_playouts(position, 50).vp, playouts.vp)


@pytest.mark.parametrize(("name", "wins"), [("stand-in-1", [0.5, 0.5]), ("stand-in-2", [0, 1])])
def test_a_tie_goes_as_the_set_says(name, wins):
    tied = position_with(Components.shipped(name), table={"marker": 6}, vp=50, other={"vp": 50})
    assert random_playouts(tied, 2).wins.tolist() == [wins] * 2


def test_what_does_not_fit_is_refused():
    two, three = Position.new(2, 1), Position.new(3, 1)
    with pytest.raises(NipponError, match="games must be from 1"):
        random_playouts(two, 0)
    with pytest.raises(IndexError, match="the seats are 0 to 1, not 2"):
        position_array(two, 2)
    with pytest.raises(NipponError, match=r"has 501 numbers, but this one has the shape \(616,\)"):
        array_parts(position_array(three), two)
    layout = layout_for(2, two.components)
    for position, array in (three, position_array(two)), (two, np.zeros(501)), (two, position_array(two)[1:]):
        with pytest.raises(ValueError, match=r"another kind of game|must hold 501 items of the type 'f'"):
            layout.write(cursor_of(position), 0, array)


def test_the_engine_alone_loads_no_numpy():
    code = "import sys, nippon.engine; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
