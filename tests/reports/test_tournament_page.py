import pytest

from nippon.arena import Run, Sprt, Tournament
from nippon.reports.tournament import tournament_page
from tests.arena.support import InProcess, bot

NAMES = [
    '<img src=x onerror="alert(1)">',
    "</title></style><script>alert(2)</script>",
    "{{ 7*7 }} &amp; " + "long" * 30,
]


def standings_of(*bots, played=True, **settings):
    with Run(Tournament(bots, seed=1, **settings)) as run:
        list(run.play(InProcess()) if played else ())
        return run.standings()


@pytest.fixture(scope="module")
def standings():
    return standings_of(*(f"random:name={name}" for name in NAMES), bot("Raises"), games=36)


@pytest.mark.slow
def test_names_stay_text(open_page, standings):
    page = open_page(tournament_page(standings))
    assert set(page.locator(".name").all_text_contents()) == {*NAMES, "Raises"}
    assert page.locator("img, script, [src], a[href]").count() == 0
    assert page.title().startswith("Nippon tournament: " + standings.ranked()[0].name[:20])
    assert "RuntimeError" in page.locator("#forfeits").inner_text()
    assert "Raises forfeited 9 of its 18 games" in page.locator("#warnings").inner_text()


@pytest.mark.slow
def test_the_chart_draws_each_win_rate_and_its_interval(open_page, standings):
    chart = open_page(tournament_page(standings)).locator("#standings figure").first
    for entry, own in zip(chart.locator(".entry").all(), standings.ranked(), strict=True):
        track, dot, whisker = (entry.locator(part).bounding_box() for part in (".track", ".dot", ".whisker"))
        drawn = dot["x"] + dot["width"] / 2, whisker["x"], whisker["x"] + whisker["width"]
        shares = [(x - track["x"]) / track["width"] for x in drawn]
        assert shares == pytest.approx([own.win_rate, *own.win_rate_interval], abs=0.01)
        assert f"{own.win_rate:.1%}" in entry.inner_text()


@pytest.mark.slow
def test_the_tables_hold_the_results(open_page, standings):
    page, (best, second, *_) = open_page(tournament_page(standings)), standings.ranked()

    def cell(section, row, column=0):
        return page.locator(f"#{section} tbody tr", has_text=row).first.locator("td").nth(column).inner_text()

    meeting = next(meeting for meeting in best.head_to_head if meeting.opponent == second.name)
    assert cell("head-to-head", best.name, 1).startswith(f"{meeting.score:.0%}")
    assert cell("seats", best.name, 1).startswith(f"{best.by_seat[1].win_rate:.0%}")
    assert cell("sources", "Region places") == f"{best.vp_sources['regions']:.1f}"
    assert cell("achievements", "coal", 1) == f"{second.vp_sources['achievement_coal']:.1f}"
    assert cell("actions", "market") == f"{best.actions['market']:.1%}"
    assert cell("factories", "silk-2") == f"{best.factories['silk-2']:.0%}"
    bars = page.locator("#scores .bars").first.locator("[title]").evaluate_all("bars => bars.map(bar => bar.title)")
    assert sum(float(title.split(": ")[1].rstrip("%")) for title in bars) == pytest.approx(100, abs=1)


@pytest.mark.parametrize("width", [340, 1400])
@pytest.mark.slow
def test_the_page_never_scrolls_sideways(open_page, standings, width):
    assert open_page(tournament_page(standings), width).evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.slow
def test_a_test_with_no_games_yet_has_a_page(open_page):
    text = open_page(tournament_page(standings_of("random", "random", sprt=Sprt(), played=False))).inner_text("main")
    assert "0 games of 100000 so far" in text
    assert "Sequential test: undecided" in text
