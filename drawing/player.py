"""One player's board."""

from collections.abc import Hashable, Iterator
from html import escape

from nippon.common.text import counted
from nippon.drawing import art, colours
from nippon.drawing.art import HEIGHT, WIDTH, at, badge, box, element, icon, shape, text
from nippon.drawing.colours import CARD, FAINT, GOLD, INK, LIGHT_PRINT, LINE, SAND, SEAT_COLOURS, SEAT_TINTS
from nippon.drawing.subject import Subject
from nippon.drawing.words import bonus_text, short_gains, shortened
from nippon.engine import names
from nippon.engine.explain.words import gains_text
from nippon.engine.names import Track
from nippon.engine.table import Factory

_LEFT, _ROOM = 8, 317
_WORKERS_ROOM, _HAND_ROOM = 174, 222
_NARROWEST_LABELLED_STEP = 17
_LONGEST_NAME = 16
_WORKS = "M0 0v-1l12-7v7l12-7v7h11v-11h6v11h9v1z"  # a saw-tooth roof and a chimney
_SMOKE = "M38-14q-3-3 1-4q1-3 5-1"


def shows(subject: Subject, seat: int) -> Hashable:
    position, table = subject.position, subject.table
    figures = position and (position.winners, position.scores()[seat], position.outlook(seat))
    return table.players[seat], seat == table.seat_to_move, figures


def heading(subject: Subject, seat: int) -> Iterator[str]:
    position, name = subject.position, shortened(subject.name(seat), _LONGEST_NAME)
    yield box(WIDTH, HEIGHT, colours.PAPER, None, 0) + box(WIDTH, 42, SEAT_COLOURS[seat], None, 0)
    yield at(22, 21, shape(art.SEAT_SHAPES[seat], LIGHT_PRINT), scale=0.85)
    style = {"font_size": 15, "font_weight": "bold", "font_family": art.SERIF, "fill": LIGHT_PRINT}
    yield element("text", escape(name), x=43, y=19, **style, data_seat=seat)
    winners = position.winners if position else ()
    role = "wins" if seat in winners else "to move" * (seat == subject.table.seat_to_move and not winners)
    yield text(43, 35, role, fill=LIGHT_PRINT)
    vp = text(73, 17, f"{subject.table.players[seat].vp} VP", 17, LIGHT_PRINT, "end", bold=True)
    yield at(249, 2, box(78, 21, SEAT_COLOURS[seat], None), vp, target="vp")
    if position and not winners:
        yield text(322, 35, f"{position.scores()[seat].total} if it ended now", fill=LIGHT_PRINT, anchor="end")


def means(subject: Subject, seat: int) -> Iterator[str]:
    board = subject.table.players[seat]
    for x, width, picture, amount, words, target in (
        (0, 80, "yen", board.yen, "yen", "yen"),
        (83, 54, "coal", board.coal, "coal", "coal"),
        (140, 68, "blueprints", board.blueprints, "blueprints", "blueprints"),
        (211, 52, "machines", board.spare_machines, "spare", "spare_machines"),
        (266, 48, "wild", board.wild_goods, "wild", "wild_goods"),
    ):
        face = icon(14, 13, picture), text(26, 18, amount, 14, INK if amount else FAINT, bold=True)
        yield at(_LEFT + x, 48, box(width, 38), *face, text(5, 33, words, fill=FAINT, price="long"), target=target)
    places = max(subject.components.numbers.workers.max_held, len(board.workers))
    pitch = round(min(29, _WORKERS_ROOM / places), 1)
    held = (art.worker(pitch * (place + 0.5), 16, colour) for place, colour in enumerate(board.workers))
    benches = shape("".join(f"M{pitch * place:g} 5v23" for place in range(1, places)), stroke=LINE)
    yield at(_LEFT, 91, box(pitch * places, 33, SAND, None), benches, *held, title="Workers held", target="workers")
    if subject.position:
        outlook = subject.position.outlook(seat)
        reward = f"reward up to \u00d7{outlook.best_multiplier}" if outlook.best_multiplier else "no reward yet"
        yield text(322, 104, f"wages \u00a5{outlook.wage_bill}", anchor="end") + text(
            322, 120, reward, 12, FAINT, "end"
        )


def tracks(subject: Subject, seat: int) -> Iterator[str]:
    for row, track in enumerate(names.TRACKS):
        printed, y = getattr(subject.components.numbers.tracks, track), 128 + 48 * row
        pitch, reached = _ROOM / len(printed.values), subject.table.players[seat].step(track)
        value = printed.values[reached] if reached in range(len(printed.values)) else "?"
        sign = "\u00a5" * (track is Track.INCOME)
        yield text(_LEFT, y + 12, f"{track.capitalize()} {sign}{value}", bold=True)
        for step, amount in enumerate(printed.values):
            stars = 0 if track is Track.INCOME else printed.stars[step]
            label = f"{amount / 1000:g}" if track is Track.INCOME else str(amount)
            face = _step(seat, track, round(pitch - 2, 1), label, stars, step - reached)
            yield at(round(_LEFT + pitch * step, 1), y + 16, *face, target=f"track {track} {step - reached}")


def _step(seat: int, track: Track, width: float, label: str, stars: int, ahead: int) -> Iterator[str]:
    ink, words = LIGHT_PRINT if ahead == 0 else INK, ""
    if width + 2 >= _NARROWEST_LABELLED_STEP:
        below = text(width / 2, 26, f"\u2605{stars}" * bool(stars), 12, ink, "middle", price="short")
        words = text(width / 2, 13, label, 12, ink, "middle", bold=True) + below
    yield box(width, 30, SEAT_TINTS[seat] if ahead < 0 else CARD, LINE, 3)
    yield words if ahead else at(0, 0, box(width, 30, SEAT_COLOURS[seat], None, 3), words, piece=f"{track} of {seat}")


def own_factories(subject: Subject, seat: int) -> Iterator[str]:
    board, numbers = subject.table.players[seat], subject.components.numbers
    for column, product in enumerate(names.PRODUCTS):
        x, factory = round(_LEFT + _ROOM / len(names.PRODUCTS) * column, 1), board.factory_for(product)
        if factory is None:
            face = box(50, 62, SAND, None), icon(25, 22, product, 1.3, True), text(25, 56, product, 12, FAINT, "middle")
            yield at(x, 290, *face, title=f"No {product} factory", target=f"site {product}")
            continue
        stock = counted(factory.goods, "good") + f", machine +{factory.machine}" * bool(factory.machine)
        title = f"{factory.id}: {bonus_text(numbers.factories[factory.id])}. It has {stock}"
        works, place = _works(factory, numbers.goods.storage, seat), f"factory {factory.id}"
        yield at(x, 290, *works, title=title, target=place, piece=place)


def _works(factory: Factory, storage: int, seat: int) -> Iterator[str]:
    yield box(50, 62, CARD, colours.ROOF, 1) + shape(_WORKS, SEAT_COLOURS[seat]) + shape(_SMOKE, stroke=FAINT)
    yield icon(14 if factory.machine else 25, 14, factory.product, 1.15)
    if factory.machine:
        yield text(47, 19, f"+{factory.machine}", 13, anchor="end", bold=True)
    pitch = round(min(11.5, 46 / storage), 1)
    for place in range(storage):
        x, side = 2.5 + pitch * place, max(1, pitch - 1.5)
        if place < factory.goods:
            yield at(x, 30, box(side, 11, "#d9a04c", colours.DARK_PRINT, 1), piece=f"{factory.product} good")
        else:
            yield at(x, 30, box(side, 11, SAND, None, 1))
    yield text(25, 56, factory.id, anchor="middle", price="long")


def contracts(subject: Subject, seat: int) -> Iterator[str]:
    pitch = _ROOM / 4
    for index, number in enumerate(names.CONTRACTS):
        contract = subject.components.numbers.contract(number)
        done, goods = number in subject.table.players[seat].contracts_fulfilled, "+".join(map(str, contract.goods))
        face = (
            box(pitch - 3, 37, *((SEAT_TINTS[seat], None) if done else (CARD, LINE))),
            text(pitch - 7, 15, number, fill=FAINT, anchor="end"),
            text(
                4, 15, "\u2713 done" if done else goods.replace("+", "\u00b7") if len(goods) > 5 else goods, bold=True
            ),
            text(4, 31, short_gains(contract, 10), fill=FAINT),
        )
        title = f"Contract {number}: {goods} goods for {gains_text(contract)}"
        yield at(_LEFT + pitch * (index % 4), 359 + 40 * (index // 4), *face, title=title, target=f"contract {number}")


def achievements(subject: Subject, seat: int) -> Iterator[str]:
    covers = {cover.achievement: cover.multiplier for cover in subject.table.players[seat].achievements}
    scores = subject.position.scores()[seat].achievements if subject.position else ()
    pitch = round(_ROOM / len(names.ACHIEVEMENTS), 1)
    for column, name in enumerate(names.ACHIEVEMENTS):
        title, worth = f"The {name} achievement", f"\u00d7{covers[name]}" if name in covers else ""
        if scores:
            score = scores[column]
            title += f": {counted(score.units, 'unit')} x{score.multiplier}, which is {score.vp} VP at the end"
            worth = f"{score.units}\u00d7{score.multiplier}"
        face = (
            box(pitch - 2.5, 45, GOLD if name in covers else CARD),
            icon(pitch / 2 - 1.25, 15, name, 1.1),
            text(pitch / 2 - 1.25, 39, worth, anchor="middle", bold=name in covers),
        )
        yield at(_LEFT + pitch * column, 443, *face, title=title, target=f"achievement {name}")


def hand(subject: Subject, seat: int) -> Iterator[str]:
    board = subject.table.players[seat]
    if subject.position:
        every, held = subject.components.numbers.influence.tiles, list(subject.position.outlook(seat).tiles_in_hand)
        pitch = round(min(22, _HAND_ROOM / len(every)), 1)
        for place, value in enumerate(sorted(every)):
            if value in held:
                held.remove(value)
                yield badge(_LEFT + 10 + pitch * place, 508, seat, value, "An influence tile in hand", 0.72, piece=True)
    for x, kind, built in ((248, "ship", board.ships), (296, "train", board.trains)):
        left = names.PIECES - sum(built)
        figure = art.vehicle(0, 0, kind, seat, moves=False), text(15, 5, left, 13, bold=True)
        yield at(x, 508, *figure, title=f"{counted(left, kind)} left to build")


PARTS = (heading, means, tracks, own_factories, contracts, achievements, hand)
