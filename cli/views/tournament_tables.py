"""A tournament's standings in the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from nippon.arena.stats.standings import Interval, Standings, warnings_about
from nippon.cli.screen import FAINT, HEADING, columns
from nippon.common.text import counted

WIDEST_MATRIX = 10
WARNING = "bold red"


def summary(standings: Standings) -> Iterator[RenderableType]:
    settings = standings.settings
    games = counted(standings.games, "game") + ("" if standings.finished else f" of {settings['games']}")
    yield Text(f"{games} at {settings['players']} seats, seed {settings['seed']}, with 95% intervals\n", HEADING)
    yield standings_table(standings)
    if line := sprt_line(standings):
        yield line
    for warning in warnings_about(standings):
        yield Text.assemble("\n", ("Warning:", WARNING), " ", warning)
    if standings.games:
        if len(standings.bots) <= WIDEST_MATRIX:
            yield Text("\nHead to head: how often the row finished ahead of the column", HEADING)
            yield _head_to_head(standings)
        yield Text("\nWin rate by seat, and time for a turn", HEADING)
        yield _by_seat(standings)


def standings_table(standings: Standings) -> Table:
    forfeits = any(bot.forfeits for bot in standings.bots)
    table = _table("Bot", "Games", "Win rate", "Mean VP", "Elo", *["Forfeits"] * forfeits)
    for bot in standings.ranked():
        low, high = bot.win_rate_interval or (0, 1)
        table.add_row(
            Text(bot.name),
            str(bot.games),
            Text.assemble(percent(bot.win_rate), (f"{100 * low:.1f}-{100 * high:.1f}".rjust(11), FAINT)),
            _with_margin(bot.mean_vp, bot.mean_vp_interval, ".1f"),
            _with_margin(bot.elo, bot.elo_interval, "+z.0f"),
            *[Text(str(bot.forfeits), WARNING if bot.forfeits else FAINT)] * forfeits,
        )
    return table


def sprt_line(standings: Standings) -> Text | None:
    if not (test := standings.sprt):
        return None
    lead = f"more than {test.elo0:g}" if test.accepted == "H1" else f"less than {test.elo1:g}"
    verdict = f"{test.accepted} accepted: {standings.bots[0].name} leads by {lead} Elo."
    return Text(
        f"\nSPRT of {test.elo0:g} against {test.elo1:g} Elo: LLR {test.llr:.2f}, "
        f"bounds {test.lower_bound:.2f} and {test.upper_bound:.2f}\n{verdict if test.accepted else 'Undecided.'}"
    )


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _head_to_head(standings: Standings) -> Table:
    ranked = standings.ranked()
    table = _table("", *(str(rank) for rank in range(1, len(ranked) + 1)))
    for rank, bot in enumerate(ranked, 1):
        scores = {meeting.opponent: f"{meeting.score:.0%}" for meeting in bot.head_to_head}
        table.add_row(Text(f"{rank} {bot.name}"), *(scores.get(other.name, "-") for other in ranked))
    return table


def _by_seat(standings: Standings) -> Table:
    table = _table("", *(f"Seat {seat}" for seat in range(len(standings.seats))), "Mean ms", "Most ms")
    for bot in standings.ranked():
        times = ["-" if ms is None else f"{ms:.2f}" for ms in (bot.mean_turn_ms, bot.longest_turn_ms)]
        table.add_row(Text(bot.name), *(percent(seat.win_rate) for seat in bot.by_seat), *times)
    table.add_row(Text("all", FAINT), *(percent(seat.win_rate) for seat in standings.seats))
    return table


def _table(*headings: str) -> Table:
    """Where it is too wide, the names fold and the figures stay whole."""
    table = columns(*headings, right=1)
    for column in table.columns[1:]:
        column.no_wrap = True
    return table


def _with_margin(value: float | None, interval: Interval | None, form: str) -> Text:
    if value is None:
        return Text("-")
    margin = f"±{interval[1] - value:{form.lstrip('+')}}" if interval else ""
    return Text.assemble(f"{value:{form}}", (margin.rjust(6), FAINT) if len(margin) < 6 else (f" {margin}", FAINT))
