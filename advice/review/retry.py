"""A second try at a turn."""

from typing import NamedTuple

from nippon.advice.prospects import too_close_to_call
from nippon.advice.review.verdict import Grade, Verdict

_NOUNS = {Grade.INACCURACY: "an inaccuracy", Grade.MISTAKE: "a mistake", Grade.BLUNDER: "a blunder"}


class Retry(NamedTuple):
    solved: bool  # the try is no error
    text: str  # it does not give the best turn away


def retry_of(tried: Verdict, in_the_game: Verdict) -> Retry:
    """Both verdicts are from one search."""
    if tried.uncompared:
        return Retry(False, "There was no time to judge this try.")
    is_the_same = tried.prospect == in_the_game.prospect
    if not tried.is_error:
        if tried.grade is Grade.BEST:
            text = "That is the best turn found."
        elif tried.loss_text:
            text = f"That is a good turn: it gives away only {tried.loss_text}."
        else:
            text = "That is about as good as the best turn found."
        if in_the_game.is_error:
            text += f" The turn in the game gave away {in_the_game.loss_text}."
        return Retry(True, text)
    if is_the_same:
        opening = "That is the turn in the game, and still"
    elif too_close_to_call(tried.prospect, in_the_game.prospect):
        opening = "That is no better than the turn in the game, and"
    elif tried.severity < in_the_game.severity:
        opening = "That is better than the turn in the game, but still"
    else:
        opening = "That is worse than the turn in the game, and"
    return Retry(False, f"{opening} {_NOUNS[tried.grade]}: it gives away {tried.loss_text}.")
