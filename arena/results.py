"""What is kept of one game. The results log has these fields."""

from dataclasses import dataclass, field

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
    seed: int | None = None  # that of the turn
    trace: str = ""  # the traceback, or the last that the bot's process wrote to standard error
    record: str = field(default="", repr=False, compare=False)  # the game up to there; the log leaves it out


@dataclass(frozen=True, slots=True)
class Opening:
    """The chosen record or position that a game started from."""

    number: int  # from 1, in the order given
    turns_played: int
    seat_to_move: int


@dataclass(frozen=True, slots=True)
class GameResult:
    game: int  # from 1
    seats: tuple[SeatResult, ...]
    forfeit: Forfeit | None = None
    winners: tuple[int, ...] = ()  # seats, as the rules settle a tie; without them, tied leaders share the win
    opening: Opening | None = None

    @property
    def places(self) -> list[int]:
        """By seat, from 1, shared by ties. A forfeit comes last, and the others share the win."""
        if self.forfeit:
            return [len(self.seats) if seat == self.forfeit.seat else 1 for seat in range(len(self.seats))]
        scores = [(own.vp, seat in self.winners) for seat, own in enumerate(self.seats)]
        return [1 + sum(other > score for other in scores) for score in scores]

    @property
    def win_shares(self) -> list[int]:
        """By seat, adding up to `WHOLE_WIN`."""
        places = self.places
        return [WHOLE_WIN // places.count(1) if place == 1 else 0 for place in places]
