"""What sentences call the players."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from nippon.common.text import listed

_YOU = "you"


@dataclass(frozen=True, slots=True)
class People:
    """A seat is "you", or has a name, or is like "seat 1". Names are users' text, and keep their own capitals."""

    names: tuple[str, ...] = ()  # by seat; "" for none
    you: int | None = None

    @staticmethod
    def of(names: Sequence[str], you: int | None = None, *, usual_you: int | None = None) -> People:
        """With no `you` given, it is the one seat that is named "You", or else `usual_you`.

        A name that would not tell its seat from another gets the seat's number.
        """
        folded = [name.casefold() for name in names]
        if you is None:
            you = folded.index(_YOU) if folded.count(_YOU) == 1 else usual_you

        def clear(seat: int, name: str) -> str:
            if folded[seat] == _YOU:
                return ""
            return f"{name} (seat {seat})" if name and folded.count(folded[seat]) > 1 else name

        return People(tuple(clear(seat, name) for seat, name in enumerate(names)), you)

    def own_name(self, seat: int) -> str:
        return self.names[seat] if seat < len(self.names) else ""

    def name(self, seat: int, *, first: bool = False) -> str:
        """`first` is for the start of a sentence."""
        if seat != self.you and (own := self.own_name(seat)):
            return own
        word = _YOU if seat == self.you else f"seat {seat}"
        return word.capitalize() if first else word

    def heading(self, seat: int) -> str:
        """Over a column or a card, where one's own name says more than "You"."""
        return self.own_name(seat) or self.name(seat, first=True)

    def whose(self, seat: int, *, first: bool = False) -> str:
        return self.name(seat, first=first) + ("r" if seat == self.you else "'s")

    def does(self, seat: int, verb: str, *, first: bool = False) -> str:
        """Like "you win" or "Guest wins". The verb is `have`, or one that takes a plain -s."""
        return f"{self.name(seat, first=first)} {verb if seat == self.you else 'has' if verb == 'have' else verb + 's'}"

    def outcome(self, winners: Sequence[int]) -> str:
        """Like "seat 0 wins" or "you and Guest share the win"."""
        if len(winners) == 1:
            return self.does(winners[0], "win")
        if self.you not in winners and not any(map(self.own_name, winners)):
            return f"seats {listed(winners, 'and')} share the win"
        return f"{listed(map(self.name, winners), 'and')} share the win"


NAMELESS = People()
