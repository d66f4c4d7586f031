"""The wooden board that the players share: the marker, the actions and their workers, and the rewards."""

from collections import Counter
from collections.abc import Hashable, Iterator

from nippon.drawing import colours
from nippon.drawing.art import WIDTH, at, box, heading, icon, shape, text, worker
from nippon.drawing.colours import CARD, DARK_WOOD, GOLD, INK, ON_WOOD, PAPER
from nippon.drawing.subject import Subject
from nippon.engine import names
from nippon.engine.explain.words import ORDINALS, actions_on
from nippon.engine.names import Action, Colour

PROGRESS_HEIGHT, ACTIONS_HEIGHT, WORKERS_HEIGHT, REWARDS_HEIGHT = 64, 258, 84, 122
_MARKER_SPACES = names.GOLDEN_SPACE + names.FINAL_LAPS - 1
_SLOT_ROOM, _ROWS_ROOM = 96, 276
_DISC = "M0-13a13 13 0 1 0 0 26a13 13 0 1 0 0-26z"
_STAR = "M0-6l1.8 4l4.2.4l-3.2 2.8l1 4.3l-3.8-2.3l-3.8 2.3l1-4.3l-3.2-2.8l4.2-.4z"


def shows(subject: Subject, panel: str) -> Hashable:
    table = subject.table
    match panel:
        case "progress":
            return table.marker, subject.scoring
        case "actions":
            return table.slots
        case "workers":
            return table.slots, table.rows, tuple(board.workers for board in table.players)
    return table.rewards, table.extra_tiles


def _plank(height: int) -> str:
    grain = "".join(f"M0 {y}q80 {y % 7 - 3} 165 0t165 {y % 5 - 2}" for y in range(9, height - 4, 17))
    seam = shape(f"M0 {height - 0.5}h{WIDTH}", stroke=DARK_WOOD)
    return box(WIDTH, height, colours.WOOD, None, 0) + shape(grain, stroke=colours.GRAIN, width=2) + seam


def progress(subject: Subject) -> Iterator[str]:
    yield _plank(PROGRESS_HEIGHT)
    if scoring := subject.scoring:
        pays = subject.components.numbers.for_players(subject.players).region_vp[scoring - 1]
        yield heading(9, 18, f"{ORDINALS[scoring - 1].capitalize()} scoring", ON_WOOD, 14)
        yield text(321, 18, f"{' / '.join(map(str, pays))} VP a region", fill=ON_WOOD, anchor="end")
    else:
        yield heading(9, 18, "Marker", ON_WOOD, 14)
    for space in range(1, _MARKER_SPACES + 1):
        scores = space in names.SCORING_SPACES or space == _MARKER_SPACES
        ground = box(37, 30, GOLD if space >= names.GOLDEN_SPACE else PAPER, DARK_WOOD)
        star = at(30, 7, shape(_STAR, colours.VERMILION), scale=0.9) if scores else ""
        title = f"Space {space}" + ", in the last laps" * (space >= names.GOLDEN_SPACE) + ": a scoring" * scores
        face = text(16, 20, space, 13, INK, "middle", bold=True)
        if space == subject.table.marker:
            number = text(0, 5, space, 14, colours.LIGHT_PRINT, "middle", bold=True)
            face = at(15, 15, shape(_DISC, colours.VERMILION, colours.LIGHT_PRINT, 1.5), number, piece="marker")
        yield at(8 + 39.5 * (space - 1), 26, ground, face, star, title=title, target=f"marker {space}")


def actions(subject: Subject) -> Iterator[str]:
    yield _plank(ACTIONS_HEIGHT)
    for index, waiting in enumerate(subject.table.slots):
        y, shown = 6 + 42 * index, actions_on(index)
        for column, action in enumerate(shown):
            yield _action(8 + 109 * column, y, action, 218 / len(shown) - 4)
        pitch = round(min(32, _SLOT_ROOM / max(1, len(waiting))), 1)
        figures = (_waiting(index, colour, pitch * place, pitch) for place, colour in enumerate(waiting))
        yield at(
            226, y, box(_SLOT_ROOM, 37, DARK_WOOD, None), *figures, title=f"Slot {index + 1}", target=f"slot {index}"
        )
    yield _action(8, 216, Action.CONSOLIDATE, 214)
    yield text(274, 238, "takes no worker", fill=ON_WOOD, anchor="middle")


def _waiting(slot: int, colour: Colour, x: float, width: float) -> str:
    figure = box(width - 2, 35, DARK_WOOD, None), worker(width / 2 - 1, 17.5, colour)
    return at(x + 1, 1, *figure, title=f"A {colour} worker", target=f"worker {slot} {colour}")


def _action(x: float, y: float, action: Action, width: float) -> str:
    face = box(width, 37, CARD, DARK_WOOD), icon(16, 18.5, action, 1.3), text(31, 23, action.capitalize(), bold=True)
    return at(x, y, *face, target=f"action {action}")


def rows_and_bag(subject: Subject) -> Iterator[str]:
    table = subject.table
    yield _plank(WORKERS_HEIGHT) + text(9, 28, "Rows", fill=ON_WOOD) + text(9, 66, "Bag", fill=ON_WOOD)
    room = _ROWS_ROOM / max(4, len(table.rows))
    for index, waiting in enumerate(table.rows):
        pitch = round(min(24, (room - 5) / max(1, len(waiting))), 1)
        figures = (worker(1 + pitch * (place + 0.5), 17, colour) for place, colour in enumerate(waiting))
        tray = box(room - 3, 35, DARK_WOOD, None)
        yield at(48 + room * index, 6, tray, *figures, title=f"Row {index + 1}", target=f"row {index}")
    groups = (*table.slots, *table.rows, *(board.workers for board in table.players))
    out = Counter(colour for group in groups for colour in group)
    each = subject.components.numbers.for_players(subject.players).workers_per_colour
    for index, colour in enumerate(names.COLOURS):
        yield worker(60 + 46 * index, 62, colour, moves=False)
        yield text(73 + 46 * index, 70, each - out[colour], 13, ON_WOOD, bold=True)


def rewards(subject: Subject) -> Iterator[str]:
    bonus = subject.components.numbers.rewards.bonus
    yield _plank(REWARDS_HEIGHT) + heading(9, 21, "Rewards", ON_WOOD, 14)
    for row, kind in enumerate(names.PILE_KINDS):
        y, amount = 32 + 29 * row, getattr(bonus, kind)
        gain = icon(9, 0, kind, 1.1), text(23, 4.5, f"+{amount}", fill=ON_WOOD, bold=True)
        yield at(9, y + 13, *gain, title=f"These tiles bring {amount} {kind}")
        for column, (multiplier, piles) in enumerate(zip(names.MULTIPLIERS, subject.table.rewards, strict=True)):
            yield _pile(90 + 59 * column, y, kind, multiplier, piles[row])
    yield text(261, 20, "extra", fill=ON_WOOD, anchor="end") + _pile(267, 3, "extra", 2, subject.table.extra_tiles)


def _pile(x: float, y: float, kind: str, multiplier: int, count: int) -> str:
    """A stack, with an edge showing for each tile."""
    face = [box(55, 25, GOLD if count else DARK_WOOD, DARK_WOOD)]
    if count:
        pips = "".join(f"M{48 - 6 * tile} 7v11" for tile in range(count)) if count <= 4 else ""
        face.append(text(5, 17.5, f"\u00d7{multiplier}", 14, bold=True))
        face.append(shape(pips, stroke=INK, width=3.5) if pips else text(51, 17, count, anchor="end"))
    else:
        face.append(text(5, 17.5, f"\u00d7{multiplier}", fill=colours.WORN))
    title = f"{kind.capitalize()} x{multiplier}: {count} left"
    return at(x, y, *face, title=title, target=f"reward {kind} {multiplier}")
