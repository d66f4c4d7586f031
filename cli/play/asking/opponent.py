"""The question that a new game without options begins with."""

import typer

from nippon.cli.play.asking.input import open_keyboard, word_completions
from nippon.cli.screen import columns, complain, say
from nippon.common.text import plain, quoted
from nippon.search.levels import HIGHEST_ELO, LEVELS, LOWEST_ELO

_OFFERS = {
    "novice": (600, "for a first game: it grabs VP, and plans little"),
    "casual": (1200, "builds up, but not far ahead"),
    "steady": (LEVELS[1].elo, "level 1: a sound plan, with frequent slips"),
    "strong": (LEVELS[5].elo, "level 5: no deliberate errors"),
    "full": (None, "as strong as it can, in a second a turn"),
}
_USUAL = "casual"


def ask_strength() -> dict[str, int | None]:
    """By the keys of `Settings`."""
    grid, keyboard = columns("", "", "", ""), open_keyboard()
    for number, (name, (elo, words)) in enumerate(_OFFERS.items(), 1):
        grid.add_row(str(number), name, str(elo or ""), words)
    say(f"How strong an opponent? Pick one, or type a rating from {LOWEST_ELO} to {HIGHEST_ELO}.", grid)
    answers = {
        **{str(elo): elo for elo in range(LOWEST_ELO, HIGHEST_ELO + 1)},
        **{answer: elo for number, (name, (elo, _)) in enumerate(_OFFERS.items(), 1) for answer in (name, str(number))},
    }
    while True:
        try:
            typed = plain(keyboard.read(f"opponent [{_USUAL}]> ", word_completions(list(_OFFERS)))) or _USUAL
        except EOFError:
            raise typer.Exit from None
        if typed in answers:
            return {"elo": answers[typed]}
        if typed in ("quit", "exit", "q"):
            raise typer.Exit
        complain(f"type 1 to {len(_OFFERS)}, a name from the list, a rating or `quit`, not {quoted(typed)}")
