"""One player's part of the drawn board."""

from collections.abc import Iterator

from nippon.common.text import counted
from nippon.drawing import art
from nippon.drawing.art import CARD, FAINT, GOLD, INK, LINE, PAPER, SAND, at, badge, box, caption, icon, text
from nippon.engine import names
from nippon.engine.components.effects import Gains
from nippon.engine.explain.words import effects_text, gains_text
from nippon.engine.names import Track
from nippon.engine.position import Position

PLAYER_HEIGHT = 380
_LEFT, _ROOM = 10, 362
_TRACK_ROOM = 302
_WORKERS_ROOM = 186
_NARROWEST_LABELLED_STEP = 17
_SHORT_GAINS = {
    "yen": "\u00a5{}",
    "coal": "{} coal",
    "blueprints": "{} bp",
    "vp": "{} VP",
    "income_steps": "inc+{}",
    "coal_steps": "coal+{}",
    "knowledge_steps": "know+{}",
    "wild_goods": "{} wild",
}


def heading(position: Position, seat: int) -> Iterator[str]:
    to_move = seat == position.seat_to_move and not position.winners
    role = " wins" if seat in position.winners else " to move" * to_move
    yield art.card(PLAYER_HEIGHT, stroke=art.SEAT_COLOURS[seat] if role else LINE)
    yield at(5, 5, box(art.WIDTH - 10, 38, art.SEAT_TINTS[seat], None, 6)) + badge(26, 24, seat, seat)
    name = f"Seat {seat}"
    yield art.element("text", name, x=48, y=22 if role else 29, font_size=15, font_weight="bold", data_seat=seat)
    if role:
        yield text(48, 36, role, 11, bold=True)
    yield text(366, 23, f"{position.vp[seat]} VP", 17, anchor="end", bold=True)
    if not position.winners:
        yield text(366, 37, f"{position.scores()[seat].total} if it ended now", 10.5, FAINT, "end")


def means(position: Position, seat: int) -> Iterator[str]:
    board, outlook = position.table.players[seat], position.outlook(seat)
    for x, width, picture, amount, words, target in (
        (0, 82, "yen", board.yen, "yen", None),
        (85, 58, "coal", board.coal, "coal", None),
        (146, 78, "blueprints", board.blueprints, "blueprints", None),
        (227, 62, "machines", board.spare_machines, "spare", "spare_machines"),
        (292, 68, "wild", board.wild_goods, "wild", "wild_goods"),
    ):
        ink = INK if amount else FAINT
        face = icon(15, 16, picture, ink), text(29, 16, amount, 14, ink, bold=True), text(29, 27, words, 9.5, FAINT)
        yield at(_LEFT + x, 48, box(width, 32, PAPER, None), *face, target=target)
    places = position.components.numbers.workers.max_held
    gap = min(31, _WORKERS_ROOM / places)
    yield from (at(_LEFT + gap * place, 84, box(gap - 3, 30, SAND, None)) for place in range(places))
    yield at(
        _LEFT, 100, *(art.worker(gap * (place + 0.5) - 1.5, 0, each, 0.9) for place, each in enumerate(board.workers))
    )
    yield text(370, 96, f"wages {outlook.wage_bill} yen", 11, anchor="end")
    yield caption(
        370, 110, f"reward up to x{outlook.best_multiplier}" if outlook.best_multiplier else "no reward", "end"
    )


def tracks(position: Position, seat: int) -> Iterator[str]:
    for row, track in enumerate(names.TRACKS):
        printed, y = getattr(position.components.numbers.tracks, track), 120 + 25 * row
        width, reached = _TRACK_ROOM / len(printed.values), position.table.players[seat].step(track)
        labelled = width >= _NARROWEST_LABELLED_STEP
        labels = [f"{value / 1000:g}" if track is Track.INCOME else value for value in printed.values]
        name = "income k\u00a5" if track is Track.INCOME else str(track)
        yield text(_LEFT, y + 15, name if labelled else f"{name[:4]}. {labels[reached]}", 10, FAINT)
        for step, label in enumerate(labels):
            ahead, stars = step - reached, 0 if track is Track.INCOME else printed.stars[step]
            ground, ink = (INK, CARD) if ahead == 0 else (art.SEAT_TINTS[seat] if ahead < 0 else PAPER, INK)
            face, middle = [box(width - 1.5, 22, ground, None, 3)], width / 2 - 0.75
            if labelled:
                face.append(text(middle, 11 if stars else 15, label, 10, ink, "middle", bold=ahead == 0))
            if labelled and stars:
                face.append(text(middle, 20, f"\u2605{stars}", 8, ink, "middle"))
            target = f"track {track} {ahead}" if 0 <= ahead <= names.MOST_PER_ACTION else None
            yield at(70 + width * step, y, *face, target=target)


def own_factories(position: Position, seat: int) -> Iterator[str]:
    board, numbers = position.table.players[seat], position.components.numbers
    pitch = _ROOM / len(names.PRODUCTS)
    width, middle = pitch - 3, pitch / 2 - 1.5
    for column, product in enumerate(names.PRODUCTS):
        x, factory = _LEFT + pitch * column, board.factory_for(product)
        if factory is None:
            yield at(x, 198, box(width, 48), icon(middle, 24, product, LINE), title=f"no {product} factory")
            continue
        stock = counted(factory.goods, "good") + f", +{factory.machine}" * bool(factory.machine)
        face = (
            box(width, 48, art.SEAT_TINTS[seat], FAINT),
            icon(middle, 12, product),
            text(middle, 32, factory.id, 10, anchor="middle"),
            text(middle, 43, stock, 9, anchor="middle"),
        )
        yield at(x, 198, *face, title=effects_text(numbers.factories[factory.id]), target=f"factory {factory.id}")


def contracts(position: Position, seat: int) -> Iterator[str]:
    pitch = _ROOM / 4
    for index, number in enumerate(names.CONTRACTS):
        contract = position.components.numbers.contract(number)
        done, goods = number in position.table.players[seat].contracts_fulfilled, "+".join(map(str, contract.goods))
        face = (
            box(pitch - 3, 28, *((art.SEAT_TINTS[seat], None) if done else (PAPER, LINE))),
            text(5, 19, number, 12, FAINT, bold=True),
            text(17, 12, "\u2713 done" if done else goods, 10, bold=True),
            text(17, 23, _short(contract), 9, FAINT),
        )
        title = f"contract {number}: {goods} goods for {gains_text(contract)}"
        yield at(_LEFT + pitch * (index % 4), 251 + 31 * (index // 4), *face, title=title, target=f"contract {number}")


def _short(gains: Gains) -> str:
    """As much as fits a contract's tile; its tooltip has the rest."""
    parts = [form.format(amount) for key, form in _SHORT_GAINS.items() if (amount := getattr(gains, key))]
    return ", ".join(parts[:2]) + "\u2026" * (len(parts) > 2)


def achievements(position: Position, seat: int) -> Iterator[str]:
    covered = {cover.achievement for cover in position.table.players[seat].achievements}
    pitch = _ROOM / len(names.ACHIEVEMENTS)
    middle = pitch / 2 - 1.5
    for column, score in enumerate(position.scores()[seat].achievements):
        name, has_tile = score.achievement, score.achievement in covered
        face = (
            box(pitch - 3, 36, GOLD if has_tile else CARD),
            icon(middle, 12, name, INK if has_tile else FAINT, 0.9),
            text(middle, 32, f"{score.units} x{score.multiplier}", 10, anchor="middle", bold=has_tile),
        )
        title = f"{name} achievement: {counted(score.units, 'unit')} x{score.multiplier}"
        yield at(_LEFT + pitch * column, 315, *face, title=title, target=f"achievement {name}")


def hand(position: Position, seat: int) -> Iterator[str]:
    board, tiles = position.table.players[seat], position.outlook(seat).tiles_in_hand
    yield caption(_LEFT, 369, "tiles")
    yield from (badge(48 + 21 * place, 365, seat, value, scale=0.62) for place, value in enumerate(tiles))
    for x, kind, built in ((278, "ships", board.ships), (332, "trains", board.trains)):
        count = text(12, 5, f"{sum(built)}/{names.PIECES}", 11)
        yield at(x, 364, icon(0, 0, kind, FAINT, 0.9), count, title=f"{kind} built")


PARTS = (heading, means, tracks, own_factories, contracts, achievements, hand)
