"""What the players share beside the map: the marker, the actions and workers, the factories and the rewards."""

import textwrap
from collections.abc import Iterator

from nippon.drawing.art import CARD, FAINT, GOLD, INK, PAPER, SAND, at, box, caption, card, icon, text, worker
from nippon.engine import names
from nippon.engine.components import Components, kept_with_the_set
from nippon.engine.explain.clock import next_scoring
from nippon.engine.explain.words import actions_on, effects_text
from nippon.engine.names import Action, Colour
from nippon.engine.position import Position

PROGRESS_HEIGHT, ACTIONS_HEIGHT, WORKERS_HEIGHT, FACTORIES_HEIGHT, REWARDS_HEIGHT = 66, 238, 92, 298, 114
_MARKER_SPACES = names.GOLDEN_SPACE + names.FINAL_LAPS - 1
_SLOT_ROOM = 130
_ROWS_ROOM = 312


def progress(position: Position) -> Iterator[str]:
    scoring = next_scoring(position).number
    pays = position.components.numbers.for_players(position.players).region_vp[scoring - 1]
    yield card(PROGRESS_HEIGHT, "Marker")
    yield caption(368, 18, f"scoring {scoring} pays {' / '.join(map(str, pays))} VP in each region", "end")
    for space in range(1, _MARKER_SPACES + 1):
        here = space == position.table.marker
        ground, ink = (INK, CARD) if here else (GOLD if space >= names.GOLDEN_SPACE else PAPER, INK)
        note = "scoring" if space in names.SCORING_SPACES else "last lap" if space == _MARKER_SPACES else ""
        number = text(21, 15 if note else 21, space, 13, ink, "middle", bold=True)
        small_print = text(21, 27, note, 9.5, ink, "middle") if note else ""
        yield at(11 + 45 * (space - 1), 25, box(42, 32, ground, None), number, small_print)


def actions(position: Position) -> Iterator[str]:
    yield card(ACTIONS_HEIGHT)
    for index, colours in enumerate(position.table.slots):
        y, shown = 8 + 38 * index, actions_on(index)
        for column, action in enumerate(shown):
            yield _action(9 + 114 * column, y, action, 228 / len(shown) - 4)
        yield text(238, y + 21, index + 1, 9, FAINT, "middle")
        gap = min(43, _SLOT_ROOM / max(1, len(colours)))
        yield at(243, y, *(_waiting(index, colour, gap * place, gap - 3) for place, colour in enumerate(colours)))
    yield _action(9, 198, Action.CONSOLIDATE, 224)
    yield caption(243, 219, "instead of a worker")


def _waiting(slot: int, colour: Colour, x: float, width: float) -> str:
    return at(x, 0, box(width, 34, SAND, None), worker(width / 2, 18, colour), target=f"worker {slot} {colour}")


def _action(x: float, y: float, action: Action, width: float) -> str:
    face = box(width, 34, PAPER), icon(17, 17, action), text(31, 21.5, action.capitalize(), 12, bold=True)
    return at(x, y, *face, target=f"action {action}")


def rows_and_bag(position: Position) -> Iterator[str]:
    rows = position.table.rows
    yield card(WORKERS_HEIGHT) + caption(12, 31, "Rows") + caption(12, 72, "Bag")
    room = _ROWS_ROOM / max(4, len(rows))
    for index, colours in enumerate(rows):
        gap = min(23, (room - 10) / max(1, len(colours)))
        figures = (worker(3 + gap * (place + 0.5), 18, colour, 0.9) for place, colour in enumerate(colours))
        yield at(58 + room * index, 9, box(room - 4, 34, SAND, None), *figures, title=f"row {index + 1}")
    for index, (colour, count) in enumerate(position.bag.items()):
        yield worker(72 + 52 * index, 68, colour, 0.85) + text(85 + 52 * index, 74, count, 13, bold=True)


def factories(position: Position) -> Iterator[str]:
    numbers, on_offer = position.components.numbers, position.factories_on_offer
    yield card(FACTORIES_HEIGHT, "Factories on offer")
    yield caption(368, 18, f"{numbers.costs.factory} yen each", "end")
    for row, product in enumerate(names.PRODUCTS):
        level = next(level for level in numbers.levels.values() if product in level.products)
        needs = f"{product} needs knowledge {level.knowledge}, and runs on {level.coal} coal"
        label = icon(0, 0, product), text(0, 19, product, 9.5, anchor="middle")
        y = 25 + 45 * row
        yield at(23, y + 11, *label, text(0, 29, f"know {level.knowledge}", 8.5, FAINT, "middle"), title=needs)
        for column, factory in enumerate(each for each in names.FACTORIES if names.product_of(each) == product):
            x = 44 + 82.5 * column
            if factory not in on_offer:
                yield at(x, y, box(79.5, 42, CARD), text(40, 25, "built", 9.5, FAINT, "middle"))
                continue
            yield _factory(position.components, factory, x, y)


@kept_with_the_set
def _factory(components: Components, factory: str, x: float, y: float) -> str:
    effects = components.numbers.factories[factory]
    lines = textwrap.wrap(effects_text(effects, " once"), 15, max_lines=3, placeholder="\u2026")
    words = (text(4, 20 + 9.5 * line, each, 9) for line, each in enumerate(lines))
    face = box(79.5, 42, PAPER), text(4, 10.5, factory, 9, FAINT, bold=True), *words
    # Not through the shared cache, as a user's words may be of any length.
    return at.__wrapped__(x, y, *face, title=f"{factory}: {effects_text(effects)}", target=f"factory {factory}")


def rewards(position: Position) -> Iterator[str]:
    bonus = position.components.numbers.rewards.bonus
    yield card(REWARDS_HEIGHT, "Rewards")
    for row, kind in enumerate(names.PILE_KINDS):
        y = 27 + 27 * row
        yield icon(20, y + 12, kind, FAINT, 0.85) + caption(33, y + 16, f"{getattr(bonus, kind)} {kind}")
        for column, (multiplier, piles) in enumerate(zip(names.MULTIPLIERS, position.table.rewards, strict=True)):
            yield _pile(108 + 66 * column, y, kind, multiplier, piles[row])
    yield caption(301, 17, "extra", "end") + _pile(306, 4, "extra", 2, position.table.extra_tiles, 20)


def _pile(x: float, y: float, kind: str, multiplier: int, count: int, height: int = 24) -> str:
    baseline = height / 2 + 4
    face = (
        box(63, height, GOLD if count else CARD),
        text(6, baseline, f"x{multiplier}", 12, INK if count else FAINT, bold=bool(count)),
        text(58, baseline, f"{count} left", 10, INK if count else FAINT, "end"),
    )
    return at(x, y, *face, target=f"reward {kind} {multiplier}")
