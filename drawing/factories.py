"""The factories on offer, laid out on a blueprint."""

import textwrap
from collections.abc import Iterator

from nippon.drawing import colours
from nippon.drawing.art import HEIGHT, WIDTH, at, box, element, icon, shape, text
from nippon.drawing.colours import CARD, FAINT, ON_SEA
from nippon.drawing.subject import Subject
from nippon.drawing.words import bonus_text
from nippon.engine import names
from nippon.engine.components import Components, kept_with_the_set

_GRID = "".join(
    [*(f"M{x} 0v{HEIGHT}" for x in range(11, WIDTH, 22)), *(f"M0 {y}h{WIDTH}" for y in range(11, HEIGHT, 22))]
)
_PITCH, _TILE_WIDTH, _TILE_HEIGHT = 87.5, 79, 68
_LETTERS, _LINES = 12, 4


def factories(subject: Subject) -> Iterator[str]:
    numbers = subject.components.numbers
    built = {factory for own in subject.built for factory in own}
    yield box(WIDTH, HEIGHT, colours.BLUEPRINT, None, 0) + shape(_GRID, stroke=colours.GRID)
    for row, product in enumerate(names.PRODUCTS):
        level, y = numbers.level(product), 2 + _PITCH * row
        yield at(13, y + 9, element("g", icon(0, 0, product), data_icon=product), scale=0.85)
        yield text(25, y + 13, product.capitalize(), 13, ON_SEA, bold=True)
        needs = f"\u00a5{numbers.costs.factory}, knowledge {level.knowledge}; runs on {level.coal} coal"
        yield text(325, y + 13, needs, fill=ON_SEA, anchor="end")
        for column, factory in enumerate(each for each in names.FACTORIES if names.product_of(each) == product):
            x = 4 + (_TILE_WIDTH + 2) * column
            if factory in built:
                yield at(x, y + 18, box(_TILE_WIDTH, _TILE_HEIGHT, "none", colours.SHALLOWS))
            else:
                yield _factory(subject.components, factory, x, y + 18)


@kept_with_the_set
def _factory(components: Components, factory: str, x: float, y: float) -> str:
    effects = components.numbers.factories[factory]
    lines = textwrap.wrap(bonus_text(effects, " once"), _LETTERS, max_lines=_LINES, placeholder="\u2026")
    words = [text(3, 26 + 13 * line, each) for line, each in enumerate(lines)]
    if len(lines) < _LINES:
        words.append(text(_TILE_WIDTH - 4, 64, "", anchor="end", price="long"))
    face = box(_TILE_WIDTH, _TILE_HEIGHT, CARD, None), text(3, 13, factory, fill=FAINT, bold=True), *words
    tile = at(0, 0, *face, title=f"{factory}: {bonus_text(effects)}", target=f"factory {factory}")
    return element("g", tile, transform=f"translate({x:g} {y:g})", data_piece=f"factory {factory}")
