import re
from xml.etree import ElementTree

import pytest

from nippon import drawing
from nippon.drawing import panels, place_of, target_at
from nippon.drawing.colours import CARD, INK, darkened
from nippon.drawing.subject import Subject
from nippon.engine import Record, Turn
from nippon.engine.explain.options import options, preview
from nippon.engine.explain.targets import TargetKind
from nippon.engine.people import NAMELESS
from nippon.reports.board import board_parts
from tests.helpers import OPENING, position_with, reference_game


def panels_svg(subject):
    return {panel.name: panel.svg() for panel in panels(subject)}


def places(position):
    """What the mover can be shown to choose."""
    others = {f"seat-{seat}" for seat in range(position.players) if seat != position.seat_to_move}
    drawn = "".join(svg for name, svg in panels_svg(Subject.of(position)).items() if name not in others)
    return set(re.findall('data-target="(.*?)"', drawn))


def test_every_choice_has_its_place_in_the_drawing():
    kinds = set()
    with_a_spare = Record.parse(f"{OPENING}machinery {position_with().table.slots[3][0]} spare")
    for played in (*with_a_spare.turns, *reference_game("effects/2p-1.txt").turns):
        position, partial = played.before, Turn()
        while partial != played.turn and (offered := options(position, partial)):
            if not kinds.issuperset(here := {option.target.kind for option in offered}):
                wanted = {place_of(option.target) for option in offered}
                assert {place_of(target_at(place)) for place in wanted} == wanted <= places(preview(position, partial))
                kinds |= here
            on_the_way = (each.turn for each in offered if str(played.turn).startswith(str(each.turn)))
            partial = next(on_the_way, offered[-1].turn)
    assert kinds == set(TargetKind)


@pytest.mark.parametrize("dark", [False, True])
def test_each_panel_is_a_document_of_the_same_width(dark):
    drawn = panels_svg(Subject.of(reference_game("effects/3p-1.txt").position))
    drawn = {name: darkened(svg) if dark else svg for name, svg in drawn.items()}
    assert len(drawn) == 5 + 4 + 3
    assert {ElementTree.fromstring(svg).get("viewBox").split()[2] for svg in drawn.values()} == {"330"}
    assert all((f'"{INK}"' in svg) != dark for svg in drawn.values())
    assert (CARD in "".join(drawn.values())) != dark


def test_a_picture_marks_the_places_of_a_turn():
    played = next(each for each in reference_game("standard/2p-1.txt").turns if each.turn.factory)
    assert (
        f'[data-target="factory {played.turn.factory}"]' in list(board_parts(played.before, played.turn, NAMELESS))[-1]
    )


def test_no_text_is_small_and_the_players_have_their_names():
    drawn = "".join(panels_svg(Subject.of(reference_game("effects/3p-1.txt").position, ["<Aiko>", "", "Ben"])).values())
    assert min(map(float, re.findall('font-size="(.*?)"', drawn))) == 12
    assert re.findall(r'data-seat="\d">(.*?)<', drawn) == ["&lt;Aiko&gt;", "Seat 1", "Ben"]


@pytest.mark.slow
def test_a_panel_that_is_remembered_is_the_one_that_would_be_drawn():
    game = reference_game("effects/3p-1.txt")
    tables = [each for played in game.turns for each in (played.before, preview(played.before, played.turn))]
    remembered = [list(panels(Subject.of(table))) for table in (*tables, game.position)]
    for table, drawn in zip((*tables, game.position), remembered, strict=True):
        drawing._shelf.cache_clear()
        assert list(panels(Subject.of(table))) == drawn
