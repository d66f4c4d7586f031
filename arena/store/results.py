"""What is kept of one game. The results log has these fields."""

from dataclasses import dataclass

WHOLE_WIN = 12  # shares of a win are counted in twelfths, so that sums are exact, and the same in any order


@dataclass(frozen=True, slots=True)
class SeatResult:
    bot: int  # its index in the tournament
    vp: int  # after a forfeit, as they stood
    turns: int
    think_us: int
    longest_turn_us: int
    actions: dict[str, int]
    factories: tuple[str, ...]
    vp_sources: dict[str, int]  # they add up to `vp`; empty after a forfeit


@dataclass(frozen=True, slots=True)
class Forfeit:
    seat: int
    reason: str


@dataclass(frozen=True, slots=True)
class GameResult:
    game: int  # from 1
    seats: tuple[SeatResult, ...]
    forfeit: Forfeit | None = None

    @property
    def places(self) -> list[int]:
        """By seat, from 1, shared by ties. A forfeit comes last, and the others share the win."""
        if self.forfeit:
            return [len(self.seats) if seat == self.forfeit.seat else 1 for seat in range(len(self.seats))]
        return [1 + sum(other.vp > seat.vp for other in self.seats) for seat in self.seats]

    @property
    def win_shares(self) -> list[int]:
        """By seat, adding up to `WHOLE_WIN`."""
        places = self.places
        return [WHOLE_WIN // places.count(1) if place == 1 else 0 for place in places]
