"""How a set plays, as a page of charts, and the words that the terminal shares with it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nippon.arena.balance import Row
from nippon.reports.pages import render
from nippon.reports.tournament import Axis


class Section(NamedTuple):
    title: str
    note: str
    columns: tuple[str, ...]  # one for each of a row's figures
    form: str


SECTIONS = {
    "seats": Section("Seats", "A shared win counts in part.", ("Wins",), ".0%"),
    "openings": Section("First turns", "The commonest, with any worker.", ("Played", "Seat 0 then wins"), ".0%"),
    "factories": Section("Factories", "In what share of the games each is built.", ("Built", "Its owner wins"), ".0%"),
    "contracts": Section("Contracts", "What share of the seats fulfil each.", ("Fulfilled", "They win"), ".0%"),
    "vp_sources": Section("Where a winner's VP come from", "In VP a game.", ("Winner", "More than a rival"), "z.1f"),
}


def balance_page(tables: Mapping[str, Sequence[Row]], title: str, method: str) -> str:
    def axis(section: Section, rows: Sequence[Row], key: str) -> Axis:
        figures = filter(None, (row.figures[key] for row in rows))
        return (
            Axis(0, 1, 0.25) if "%" in section.form else Axis.around(end for each in figures for end in each.interval)
        )

    return render("balance.html", sections=SECTIONS, tables=tables, axis=axis, title=title, method=method)
