"""Chances and leads in words. They are whole numbers, as the search is no surer than that."""

from collections.abc import Sequence

from nippon.advice.prospects import Prospect


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    points = round(100 * chance)
    if points in (0, 100) and chance not in (0, 1):
        return "<1%" if points == 0 else ">99%"
    return f"{points}%"


def with_article(percent: str) -> str:
    """Like "an 85%" or "less than a 1%"."""
    if percent[0] in "<>":
        return f"{'less' if percent[0] == '<' else 'more'} than a {percent[1:]}"
    return f"{'an' if percent.startswith(('8', '11%', '18%')) else 'a'} {percent}"


def signed(lead: float) -> str:
    return f"{round(lead):+}" if round(lead) else "0"


def margin(lead: float) -> str:
    """Like "4 VP ahead"."""
    vp = round(lead)
    return f"{abs(vp)} VP {'ahead' if vp > 0 else 'behind'}" if vp else "level"


def outlook(prospect: Prospect) -> str:
    """Like "60% to win, 4 VP ahead"."""
    return f"{percent(prospect.chance)} to win, {margin(prospect.lead)}"


def loss_words(points: int, vp: int) -> str:
    """Like "12% win chance and 6 VP of lead", without a part that is zero."""
    parts = (points, f"{points}% win chance"), (vp, f"{vp} VP of lead")
    return " and ".join(words for amount, words in parts if amount > 0)


def adding_up(parts: Sequence[float], total: float, digits: int) -> list[float]:
    """Rounded parts, of which the last is whatever makes their sum the rounded total."""
    rounded = [round(part, digits) for part in parts[:-1]]
    return [*rounded, round(round(total, digits) - sum(rounded), digits)]
