"""Games that were played before. Bots with no randomness repeat themselves whenever an opening comes round again."""

from collections.abc import Sequence

from nippon.arena.results import GameResult


class Repeats:
    def __init__(self) -> None:
        self.games = 0
        self.rotations_in_a_row = 0  # of the latest ones, that had a repeat
        self._seen: set[int] = set()

    def is_fresh(self, rotation: Sequence[GameResult]) -> bool:
        """Note the next rotation. With a repeat it is no evidence: its other games alone would favour some seats."""
        courses = [_course(game) for game in rotation if game.opening]
        repeated = sum(course in self._seen for course in courses)
        self._seen.update(courses)
        self.games += repeated
        self.rotations_in_a_row = self.rotations_in_a_row + 1 if repeated else 0
        return not repeated


def _course(game: GameResult) -> int:
    """Who sat where, what they did and how they scored. A draw that changed none of that makes no new game."""
    seats = tuple(
        (own.bot, own.vp, own.factories, frozenset(own.actions.items()), frozenset(own.vp_sources.items()))
        for own in game.seats
    )
    return hash((seats, game.forfeit and (game.forfeit.seat, game.opening)))  # an early forfeit says little of its game
