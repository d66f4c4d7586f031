"""Scores and incomes, broken down."""

from dataclasses import dataclass

from nippon.engine.names import Achievement


@dataclass(frozen=True, slots=True)
class Standing:
    """One seat in one region."""

    influence: int
    place: int | None  # from 1, shared by tied parties; None if the seat is not ranked
    place_vp: int
    ship_vp: int

    @property
    def vp(self) -> int:
        return self.place_vp + self.ship_vp


@dataclass(frozen=True, slots=True)
class RegionScore:
    region: int
    foreign: int
    seats: tuple[Standing, ...]


@dataclass(frozen=True, slots=True)
class AchievementScore:
    achievement: Achievement
    units: int
    multiplier: int

    @property
    def vp(self) -> int:
        return self.units * self.multiplier


@dataclass(frozen=True, slots=True)
class SeatScore:
    """One seat's final score."""

    earned: int  # before the third scoring
    regions: tuple[int, ...]  # the third scoring, in regions 1 to 4
    unpaid_wages: int  # zero or less
    achievements: tuple[AchievementScore, ...]

    @property
    def total(self) -> int:
        return self.earned + sum(self.regions) + self.unpaid_wages + sum(score.vp for score in self.achievements)


@dataclass(frozen=True, slots=True)
class Outlook:
    """What follows from one seat's board, with its factories' effects."""

    yen_income: int
    coal_income: int
    knowledge: int
    wage_bill: int  # in yen, for the workers held now
    best_multiplier: int  # for the workers held now; 0 for no reward
    machine_price: int
    transport_price: int
    tiles_in_hand: tuple[int, ...]
