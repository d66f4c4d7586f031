"""The one check between a user's table and the compiled state. It asks for consistency, not for reachability."""

from collections import Counter
from collections.abc import Collection, Sequence, Sized

from nippon.common.text import counted, listed, quoted, unknown
from nippon.engine import names
from nippon.engine.components.schema import Numbers
from nippon.engine.errors import Fault, PositionError
from nippon.engine.table import PlayerBoard, Table, lap_space
from nippon.engine.table.covers import Tiles, factory_tiles, readings

MAX_AMOUNT = 100_000_000  # leaves room in 32 bits for whatever the rest of a game adds
_COLOURS = frozenset(names.COLOURS)
_PRODUCTS = frozenset(names.PRODUCTS)


def check_table(table: Table, numbers: Numbers) -> None:
    """Raise `PositionError` with every fault of the first stage that has any: shape, then values, then totals."""
    if len(table.players) not in names.PLAYER_COUNTS:
        raise PositionError([Fault("players", f"needs 2 to 4 players, not {len(table.players)}")])
    check = _Check(table, numbers)
    for stage in (check.shape, check.values, check.totals):
        stage()
        if check.faults:
            raise PositionError(check.faults)


class _Check:
    def __init__(self, table: Table, numbers: Numbers) -> None:
        self.table = table
        self.numbers = numbers
        self.seats = len(table.players)
        self.limits = numbers.for_players(self.seats)
        self.faults: list[Fault] = []

    def fault(self, path: str, reason: str) -> None:
        self.faults.append(Fault(path, reason))

    def length(self, path: str, values: Sized, size: int, what: str) -> None:
        if len(values) != size:
            self.fault(path, f"needs {size} {what}, not {len(values)}")

    def at_most(self, path: str, values: Sized, size: int, what: str) -> None:
        if len(values) > size:
            self.fault(path, f"may have at most {size} {what}, not {len(values)}")

    def between(self, path: str, value: object, low: int, high: int) -> None:
        if not isinstance(value, int):
            self.fault(path, f"must be a whole number, not {quoted(value)}")
        elif not low <= value <= high:
            self.fault(path, f"must be from {low} to {high}, not {value}")

    def one_of(self, path: str, word: object, known: Collection[object], what: str) -> None:
        if word not in known:
            self.fault(path, unknown(what, word, known))

    def colours(self, path: str, workers: Sequence[object]) -> None:
        if not _COLOURS.issuperset(workers):
            for index, colour in enumerate(workers):
                self.one_of(f"{path}[{index}]", colour, names.COLOURS, "colour")

    def once_each(self, path: str, values: Sequence[object], what: str) -> None:
        if len(set(values)) == len(values):
            return
        for value, count in Counter(values).items():
            if count > 1:
                self.fault(path, f"may have only one {what} {value}, not {count}")

    def shape(self) -> None:
        table, limits = self.table, self.limits
        self.length("cities", table.cities, len(names.CITIES), "cities, 1a to 4b")
        self.length("slots", table.slots, names.WORKER_SLOTS, "slots")
        self.length("rows", table.rows, limits.rows, f"rows with {self.seats} players, empty ones included")
        self.length("rewards", table.rewards, len(names.MULTIPLIERS), "multipliers, x2 to x5")
        if self.faults:
            return
        for index, city in enumerate(table.cities):
            self.length(f"cities[{index}]", city, names.CITY_SLOTS, "slots")
        for index, slot in enumerate(table.slots):
            self.at_most(f"slots[{index}]", slot, max(self.numbers.workers.per_slot, limits.row_size), "workers")
        for index, row in enumerate(table.rows):
            self.at_most(f"rows[{index}]", row, limits.row_size, "workers")
        for index, piles in enumerate(table.rewards):
            self.length(f"rewards[{index}]", piles, len(names.PILE_KINDS), "counts: yen, coal and blueprints")
        for seat, player in enumerate(table.players):
            self.player_shape(f"players[{seat}]", player)

    def player_shape(self, path: str, player: PlayerBoard) -> None:
        self.at_most(f"{path}.workers", player.workers, self.numbers.workers.max_held, "workers")
        self.at_most(f"{path}.factories", player.factories, len(names.PRODUCTS), "factories")
        self.at_most(f"{path}.contracts_fulfilled", player.contracts_fulfilled, len(names.CONTRACTS), "contracts")
        self.at_most(f"{path}.achievements", player.achievements, len(names.ACHIEVEMENTS), "covered achievements")
        self.length(f"{path}.ships", player.ships, len(names.REGIONS), "counts, one for each region")
        self.length(f"{path}.trains", player.trains, len(names.REGIONS), "counts, one for each region")

    def values(self) -> None:
        table = self.table
        self.between("seat_to_move", table.seat_to_move, 0, self.seats - 1)
        self.between("marker", table.marker, 1, names.GOLDEN_SPACE + names.FINAL_LAPS - 1)
        self.between("final_turns_left", table.final_turns_left, 0, names.FINAL_LAPS * self.seats)
        self.between("turns_played", table.turns_played, 0, names.TURN_LIMIT)
        self.between("extra_tiles", table.extra_tiles, 0, self.numbers.rewards.extra_tiles)
        for index, slot in enumerate(table.slots):
            self.colours(f"slots[{index}]", slot)
        for index, row in enumerate(table.rows):
            self.colours(f"rows[{index}]", row)
        for index, piles in enumerate(table.rewards):
            for kind, count in zip(names.PILE_KINDS, piles, strict=True):
                self.between(f"rewards[{index}].{kind}", count, 0, self.numbers.rewards.per_pile)
        for index, city in enumerate(table.cities):
            for position, city_slot in enumerate(city):
                if city_slot.tile is None and city_slot.product in _PRODUCTS:
                    continue
                path = f"cities[{index}].slots[{position}]"
                self.one_of(f"{path}.product", city_slot.product, names.PRODUCTS, "product")
                if city_slot.tile is not None:
                    self.between(f"{path}.tile.seat", city_slot.tile.seat, 0, self.seats - 1)
                    self.between(f"{path}.tile.value", city_slot.tile.value, 1, max(self.numbers.influence.tiles))
        for seat, player in enumerate(table.players):
            self.player_values(f"players[{seat}]", player)

    def player_values(self, path: str, player: PlayerBoard) -> None:
        self.between(f"{path}.vp", player.vp, -MAX_AMOUNT, MAX_AMOUNT)
        for resource in ("yen", "coal", "blueprints"):
            self.between(f"{path}.{resource}", getattr(player, resource), 0, MAX_AMOUNT)
        for track in names.TRACKS:
            self.between(f"{path}.{track}_step", player.step(track), 0, self.numbers.track_top(track))
        self.between(f"{path}.spare_machines", player.spare_machines, 0, names.MACHINE_LIMIT)
        self.between(f"{path}.wild_goods", player.wild_goods, 0, names.WILD_GOODS_LIMIT)
        self.colours(f"{path}.workers", player.workers)
        for index, factory in enumerate(player.factories):
            self.one_of(f"{path}.factories[{index}].id", factory.id, names.FACTORIES, "factory")
            self.between(f"{path}.factories[{index}].goods", factory.goods, 0, self.numbers.goods.storage)
            self.between(f"{path}.factories[{index}].machine", factory.machine, 0, names.BEST_MACHINE)
        for index, contract in enumerate(player.contracts_fulfilled):
            self.between(f"{path}.contracts_fulfilled[{index}]", contract, 1, len(names.CONTRACTS))
        for vehicles in ("ships", "trains"):
            for index, count in enumerate(getattr(player, vehicles)):
                self.between(f"{path}.{vehicles}[{index}]", count, 0, names.PIECES)
        highest = names.MULTIPLIER_LIMIT if factory_tiles(player, self.numbers) else names.MULTIPLIERS[-1]
        for index, cover in enumerate(player.achievements):
            cover_path = f"{path}.achievements[{index}]"
            self.one_of(f"{cover_path}.achievement", cover.achievement, names.ACHIEVEMENTS, "achievement")
            self.between(f"{cover_path}.multiplier", cover.multiplier, names.MULTIPLIERS[0], highest)

    def totals(self) -> None:
        owners: dict[str, int] = {}
        for seat, player in enumerate(self.table.players):
            self.player_totals(f"players[{seat}]", player)
            for index, factory in enumerate(player.factories):
                if owners.setdefault(factory.id, seat) != seat:
                    reason = f"{factory.id} exists once, and seat {owners[factory.id]} has it too"
                    self.fault(f"players[{seat}].factories[{index}].id", reason)
        self.map_totals()
        self.worker_totals()
        self.reward_totals()
        self.progress()

    def player_totals(self, path: str, player: PlayerBoard) -> None:
        self.once_each(f"{path}.factories", [factory.product for factory in player.factories], "factory for")
        self.once_each(f"{path}.contracts_fulfilled", player.contracts_fulfilled, "contract")
        self.once_each(f"{path}.achievements", [cover.achievement for cover in player.achievements], "tile on")
        for vehicles in ("ships", "trains"):
            if (built := sum(getattr(player, vehicles))) > names.PIECES:
                self.fault(f"{path}.{vehicles}", f"a player has {names.PIECES} {vehicles}, not {built}")

    def map_totals(self) -> None:
        hands = [list(self.numbers.influence.tiles) for _ in range(self.seats)]
        for index, city in enumerate(self.table.cities):
            tiles = {position: slot.tile for position, slot in enumerate(city) if slot.tile is not None}
            self.once_each(f"cities[{index}]", [slot.product for slot in city], "slot for")
            self.at_most(f"cities[{index}]", tiles, self.limits.tiles_per_city, f"tiles with {self.seats} players")
            for position, tile in tiles.items():
                if tile.value in hands[tile.seat]:
                    hands[tile.seat].remove(tile.value)
                else:
                    owned = listed(self.numbers.influence.tiles, "and")
                    reason = f"seat {tile.seat} has no further tile of value {tile.value}; a player has {owned}"
                    self.fault(f"cities[{index}].slots[{position}].tile.value", reason)
        for index, region in enumerate(names.REGIONS):
            pieces = sum(player.ships[index] + player.trains[index] for player in self.table.players)
            if pieces > self.limits.transport_spaces:
                spaces = self.limits.transport_spaces
                self.fault("players", f"region {region} has {spaces} spaces for ships and trains, not {pieces}")

    def worker_totals(self) -> None:
        table, limits = self.table, self.limits
        groups = (*table.slots, *table.rows, *(player.workers for player in table.players))
        placed = Counter(colour for group in groups for colour in group)
        for colour, count in placed.items():
            if count > limits.workers_per_colour:
                reason = f"slots, rows and players hold {count} {colour} workers; there are {limits.workers_per_colour}"
                self.fault("slots", reason)
        empty = [index for index, slot in enumerate(table.slots) if not slot]
        if empty and (any(table.rows) or not table.draw_due):
            remedy = "move the topmost row with workers into it" if any(table.rows) else "fill it, or set draw_due"
            self.fault(f"slots[{empty[0]}]", f"a slot is never empty between turns; {remedy}")
        bag = len(names.COLOURS) * limits.workers_per_colour - placed.total()
        rows_short = any(len(row) < limits.row_size for row in table.rows)
        if table.draw_due and not empty and not (rows_short and table.rows[0] and bag > 0):
            reason = "no draw can be due: that takes an empty slot, or a short row while the top row has workers"
            self.fault("draw_due", reason)

    def reward_totals(self) -> None:
        """Where the tiles on achievements can be read in several ways, one that fits is enough."""
        table, in_game = self.table, self.numbers.rewards_left(self.seats)
        taken: set[Tiles] = {()}
        for seat, player in enumerate(table.players):
            own = self.rewards_taken(f"players[{seat}].achievements", player)
            taken = {tuple(sorted(others + tiles)) for others in taken for tiles in own}
        totals = min(sorted(map(self.tiles_in_game, taken)), key=lambda counts: sum(max(n, in_game) for n in counts))
        for index, (multiplier, total) in enumerate(zip(names.MULTIPLIERS, totals, strict=True)):
            if total > in_game:
                reason = f"{counted(total, f'x{multiplier} tile')} on offer and on achievements"
                self.fault(f"rewards[{index}]", f"{reason}; set-up leaves {in_game} with {self.seats} players")

    def rewards_taken(self, path: str, player: PlayerBoard) -> set[Tiles]:
        multipliers = tuple(cover.multiplier for cover in player.achievements)
        if not (tiles := factory_tiles(player, self.numbers)):
            return {multipliers}
        if found := readings(multipliers, tiles):
            return {reading.rewards for reading in found}
        stacked = listed((f"x{multiplier}" for multiplier in multipliers if multiplier > names.MULTIPLIERS[-1]), "and")
        own = listed((f"x{tile}" for tile in tiles), "and")
        self.fault(path, f"{stacked} can't be made of a reward tile each and this player's factory tiles: {own}")
        return {()}

    def tiles_in_game(self, taken: Tiles) -> list[int]:
        """The reward tiles of each multiplier that are on offer or taken. Extra tiles that are gone don't count."""
        covers = [taken.count(multiplier) for multiplier in names.MULTIPLIERS]
        covers[0] = max(0, covers[0] - (self.numbers.rewards.extra_tiles - self.table.extra_tiles))
        return [sum(piles) + count for piles, count in zip(self.table.rewards, covers, strict=True)]

    def progress(self) -> None:
        marker, left = self.table.marker, self.table.final_turns_left
        if marker < names.GOLDEN_SPACE and left:
            self.fault("final_turns_left", f"must be 0 until the marker reaches space 6, not {left}")
        if marker > names.GOLDEN_SPACE and marker != (space := lap_space(left, self.seats)):
            self.fault("marker", f"must be on space {space} with {counted(left, 'final turn')} left, not {marker}")
