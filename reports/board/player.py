"""One player's part of the drawn board."""

from collections.abc import Iterator

from nippon.common.text import counted
from nippon.engine import Position, Track, names
from nippon.engine.explain.words import effects_text
from nippon.reports.board.art import (
    CARD,
    FAINT,
    INK,
    LINE,
    PAPER,
    SEAT_COLOURS,
    at,
    badge,
    panel,
    product_icon,
    text,
    workers,
)

PLAYER_WIDTH, PLAYER_HEIGHT = 572, 250
_TRACK_ROOM = 476
_NARROWEST_LABELLED_STEP = 28


def player_frame(position: Position, seat: int) -> Iterator[str]:
    board, outlook = position.table.players[seat], position.outlook(seat)
    to_move = seat == position.seat_to_move and not position.winners
    role = " wins" if seat in position.winners else " to move" * to_move
    yield panel(0, 0, PLAYER_WIDTH, PLAYER_HEIGHT, stroke=SEAT_COLOURS[seat] if role else LINE)
    yield badge(25, 23, seat, seat)
    yield text(47, 28, f"Seat {seat}{role}", 15, SEAT_COLOURS[seat], bold=True)
    yield text(190, 28, f"{board.vp} VP", 15, bold=True)
    means = f"{board.yen} yen, {board.coal} coal, {counted(board.blueprints, 'blueprint')}"
    yield text(14, 58, means + f", {counted(board.wild_goods, 'wild good')}" * bool(board.wild_goods), 14)
    if not position.winners:
        yield text(252, 28, f"{position.scores()[seat].total} if it ended now", 12, FAINT)
    yield workers(410, 24, board.workers, 164)
    reward = f"reward up to x{outlook.best_multiplier}" if outlook.best_multiplier else "no reward"
    yield text(558, 58, f"wages {outlook.wage_bill}, {reward}", 12, FAINT, "end")


def player_tracks(position: Position, seat: int) -> Iterator[str]:
    for row, track in enumerate(names.TRACKS):
        printed, y = getattr(position.components.numbers.tracks, track), 68 + 20 * row
        width = min(40, _TRACK_ROOM / len(printed.values))
        yield text(14, y + 13, track, 12, FAINT)
        for step, value in enumerate(printed.values):
            here, x = step == position.table.players[seat].step(track), 84 + width * step
            stars = 0 if track is Track.INCOME else printed.stars[step]
            label = f"{value / 1000:g}k" if track is Track.INCOME else f"{value}" + f" \u2605{stars}" * bool(stars)
            yield panel(x, y, width - 2, 18, INK if here else PAPER, "none")
            if width >= _NARROWEST_LABELLED_STEP:
                yield text(x + width / 2 - 1, y + 13, label, 11, CARD if here else FAINT, "middle", bold=here)
            elif here:
                yield text(82, y + 13, label, 10, anchor="end", bold=True)


def player_holdings(position: Position, seat: int) -> Iterator[str]:
    board, numbers = position.table.players[seat], position.components.numbers
    for column, product in enumerate(names.PRODUCTS):
        x, factory = 14 + 91 * column, board.factory_for(product)
        if factory is None:
            yield at(
                x, 134, panel(0, 0, 88, 42, CARD), product_icon(44, 21, product, LINE), title=f"no {product} factory"
            )
            continue
        stock = counted(factory.goods, "good") + f", +{factory.machine}" * bool(factory.machine)
        face = (product_icon(14, 14, product), text(26, 18, factory.id, 12, bold=True), text(7, 35, stock, 12))
        yield at(x, 134, panel(0, 0, 88, 42, PAPER, INK), *face, title=effects_text(numbers.factories[factory.id]))
    covers = {cover.achievement: cover.multiplier for cover in board.achievements}
    for column, achievement in enumerate(names.ACHIEVEMENTS):
        left, covered = 14 + 60.7 * column, achievement in covers
        multiplier = covers.get(achievement, getattr(numbers.achievements.uncovered, achievement))
        yield panel(left, 183, 57.5, 36, *((PAPER, INK) if covered else (CARD, LINE)))
        yield text(left + 29, 197, achievement, 10, FAINT, "middle")
        yield text(left + 29, 213, f"x{multiplier}", 13, INK if covered else FAINT, "middle", bold=covered)
    hand = " ".join(map(str, position.outlook(seat).tiles_in_hand)) or "none"
    yield text(14, 239, f"tiles in hand: {hand}", 12)
    yield text(240, 239, f"contracts done: {' '.join(map(str, board.contracts_fulfilled)) or 'none'}", 12)
    if board.spare_machines:
        yield text(558, 239, f"spare machines: {board.spare_machines}", 12, anchor="end")
