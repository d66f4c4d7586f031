"""How a set plays, as tables and as JSON."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType
from rich.text import Text

from nippon.arena.balance import Figure, Row
from nippon.cli.screen import FAINT, HEADING, columns, indented
from nippon.reports.balance import SECTIONS


def balance_view(tables: Mapping[str, Sequence[Row]]) -> Iterator[RenderableType]:
    for name, rows in tables.items():
        section = SECTIONS[name]
        grid = columns("", *(part for column in section.columns for part in (column, "")), right=1)
        for row in rows:
            grid.add_row(row.name, *(cell for figure in row.figures.values() for cell in _cells(figure, section.form)))
        yield from ("", Text.assemble((f"{section.title}. ", HEADING), (section.note, FAINT)), indented(grid))


def _cells(figure: Figure | None, form: str) -> tuple[str, Text]:
    if figure is None:
        return "-", Text()
    low, high = figure.interval
    return format(figure.value, form), Text(f"{low:{form}} to {high:{form}}", FAINT)


def balance_json(tables: Mapping[str, Sequence[Row]]) -> dict[str, list[dict[str, object]]]:
    def entry(row: Row) -> dict[str, object]:
        values: dict[str, object] = {"name": row.name}
        for key, figure in row.figures.items():
            values[key], values[f"{key}_interval"] = figure or (None, None)
        return values

    return {name: list(map(entry, rows)) for name, rows in tables.items()}
