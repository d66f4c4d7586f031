"""A record's text to a `Record`, as people save and type it."""

import re

from nippon.common.text import closest, decode, listed, plain, quoted
from nippon.engine import names
from nippon.engine.components import Components
from nippon.engine.errors import NipponError, RecordError
from nippon.engine.names import Product
from nippon.engine.records.record import MAGIC, VERSION, Record
from nippon.engine.table.opening import check_player_count, check_rewards
from nippon.engine.turns.notation import (
    MAX_TURN_LENGTH,
    join_multiplier,
    read_multiplier,
    read_number,
    read_product,
    read_word,
)

_HEADER_WORDS = ("players", "components", "city", "rewards")
_PLAY_WORDS = (*names.ACTIONS, "upgrade", "draw", "result")
_MAX_TITLE_LINES = 100
_FIRST_LINE = re.compile(r"nippon ?[- _] ?record(?: (\S+))?")
_LONGEST_FIRST_LINE = 100


def read_record(text: str | bytes, components: Components, source: str | None) -> Record:
    reader = _Reader(components)
    try:
        return reader.read(decode(text).split("\n"))
    except NipponError as error:
        raise RecordError(str(error), reader.line, source) from error


class _Reader:
    def __init__(self, components: Components) -> None:
        self.components = components
        self.line = 1
        self.players: int | None = None
        self.cities: dict[str, list[Product]] = {}
        self.rewards: dict[int, tuple[int, list[int]]] = {}  # with the line of each
        self.record: Record | None = None
        self.has_components = False
        self.has_result = False

    def read(self, lines: list[str]) -> Record:
        start = self.find_start(lines)
        for number, line in enumerate(lines[start:], start + 1):
            content, _, comment = line.partition("#")
            if content := " ".join(content.split()):
                self.line = number
                self.read_line(content, comment.strip())
        if self.record is None:
            self.set_up()
            raise NipponError("the record ends before its first 'draw' line, which fills the board")
        return self.record

    def find_start(self, lines: list[str]) -> int:
        """The index of the line after the version. Whatever stands above it is a title."""
        titles: list[tuple[int, str]] = []
        for number, line in enumerate(lines, 1):
            if line and (content := plain(" ".join(line.partition("#")[0].split())[:_LONGEST_FIRST_LINE])):
                if found := _FIRST_LINE.fullmatch(content):
                    self.line = number
                    if found[1] != str(VERSION):
                        raise NipponError(f"this version reads '{MAGIC} {VERSION}', not {quoted(content)}")
                    return number
                if len(titles) == _MAX_TITLE_LINES:
                    break
                titles.append((number, content))
        for number, content in titles:
            if closest(content, [f"{MAGIC} {VERSION}"], 0.75):
                self.line = number
                raise NipponError(f"unknown header {quoted(content)}; did you mean '{MAGIC} {VERSION}'?")
        what = "this is not a record" if titles else "the record is empty"
        raise NipponError(f"{what}: a record begins with the line '{MAGIC} {VERSION}'")

    def read_line(self, content: str, comment: str) -> None:
        if len(content) > MAX_TURN_LENGTH:
            raise NipponError(f"a line may have at most {MAX_TURN_LENGTH} characters before its comment")
        if not (content := plain(content)):
            return
        if _FIRST_LINE.fullmatch(content):
            raise NipponError("a second record begins here; a file holds one record")
        first, *words = re.sub(r"[,;:=]", " ", content).split() or [content]
        keyword = read_word(first, (*_HEADER_WORDS, *_PLAY_WORDS), "word")
        if self.has_result:
            raise NipponError("nothing may follow the 'result' line")
        if keyword in _HEADER_WORDS:
            if self.record is not None:
                raise NipponError(f"'{keyword}' belongs to the set-up, above the first 'draw' line")
            self.read_header(keyword, words, content)
        elif keyword == "draw":
            self.record = (self.record or self.set_up()).draw(words)
        elif self.record is None:
            raise NipponError("a 'draw' line must fill the board before the first turn")
        elif keyword == "result":
            self.check_result(self.record, words)
        else:
            self.record = self.record.play(content, comment, self.line)

    def read_header(self, keyword: str, words: list[str], content: str) -> None:
        if keyword == "components":
            self.check_components(content.removeprefix(keyword).lstrip(" :="))
        elif keyword == "city":
            self.read_city(words)
        elif keyword == "rewards":
            self.read_rewards(join_multiplier(words))
        elif self.players is not None:
            raise NipponError("there is already a 'players' line")
        else:
            self.players = read_number(" ".join(words), "the number of players")
            check_player_count(self.players)

    def check_components(self, given: str) -> None:
        if self.has_components:
            raise NipponError("there is already a 'components' line")
        self.has_components = True
        name, fingerprint = plain(self.components.name).lstrip(" :="), self.components.fingerprint
        if given in (name, f"{name} {fingerprint}"):
            return
        in_use = f"{quoted(self.components.name)} {fingerprint}"
        if re.fullmatch(rf"{re.escape(name)} [0-9a-f]{{8}}", given):
            difference = f"a set of the same name with other numbers ({given[-8:]}), but {in_use} is in use"
        else:
            difference = f"the components {quoted(given)}, but {in_use} is in use"
        raise NipponError(f"the record was played with {difference}; give the components file that it was played with")

    def read_city(self, words: list[str]) -> None:
        if len(words) != 1 + names.CITY_SLOTS:
            raise NipponError("a city has a name and four products, as in 'city 1a silk paper bento lens'")
        city, products = read_word(words[0], names.CITIES, "city"), [read_product(word) for word in words[1:]]
        if city in self.cities:
            raise NipponError(f"there is already a line for city {city}")
        if len(set(products)) != len(products):
            raise NipponError(f"city {city} must have four different products")
        self.cities[city] = products

    def read_rewards(self, words: list[str]) -> None:
        if len(words) != 1 + len(names.PILE_KINDS):
            raise NipponError("rewards are a multiplier and its yen, coal and blueprints tiles: 'rewards x2 2 1 1'")
        multiplier, piles = read_multiplier(words[0]), [read_number(word, "a pile's tiles") for word in words[1:]]
        most = self.components.numbers.rewards.per_pile
        if multiplier in self.rewards:
            raise NipponError(f"there is already a line for rewards x{multiplier}")
        if not all(0 <= pile <= most for pile in piles):
            raise NipponError(f"a pile has 0 to {most} tiles, not {listed(piles, 'and')}")
        self.rewards[multiplier] = self.line, piles

    def set_up(self) -> Record:
        missing = ["'players'"] * (self.players is None)
        missing += [f"'city {city}'" for city in names.CITIES if city not in self.cities]
        missing += [f"'rewards x{multiplier}'" for multiplier in names.MULTIPLIERS if multiplier not in self.rewards]
        if missing or self.players is None:
            raise NipponError(f"the set-up has no line for {listed(missing, 'and')}")
        draw_line = self.line
        for multiplier, (line, piles) in self.rewards.items():
            self.line = line
            check_rewards(self.components.numbers, self.players, multiplier, piles)
        self.line = draw_line
        cities = [self.cities[city] for city in names.CITIES]
        rewards = [self.rewards[multiplier][1] for multiplier in names.MULTIPLIERS]
        return Record.set_up(self.players, cities, rewards, self.components)

    def check_result(self, record: Record, words: list[str]) -> None:
        position = record.position
        if not position.finished:
            state = "a draw is due" if position.draw_due else f"seat {position.seat_to_move} is to move"
            raise NipponError(f"a 'result' line ends a finished game, but {state}")
        if tuple(read_number(word, "a seat's VP") for word in words) != position.vp:
            raise NipponError(f"the result is {' '.join(map(str, position.vp))}, not {quoted(' '.join(words))}")
        self.has_result = True
