"""JSON as messages. `json_format` converts what is not plainly right; this adds short names and each fault's place."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from google.protobuf.json_format import ParseDict, ParseError
from google.protobuf.message import Message

from nippon.api.messages.enums import short_names
from nippon.common.errors import FaultsError, faults_as
from nippon.common.nesting import MAX_MARKS, check_nesting
from nippon.common.stopping import checkpoint
from nippon.common.text import listed, plain, printable, quoted, unknown
from nippon.engine import Fault, NipponError, names
from nippon.engine.turns.notation import read_word
from nippon.v1.position_pb2 import Position

_MAX_FAULTS = 100
_TOO_SHORT_TO_CRAWL = 16 << 10
_MOST_MARKS = {"SummariseRequest": 300 * names.TURN_LIMIT}  # a verdict on each turn of the longest game
_LONGEST_REASON = 200
_LONGEST_WORD = 100
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_COMMA_THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")


class JsonObject(tuple[tuple[str, Any], ...]):
    """An object's pairs. Unlike a dict, it keeps a key that comes twice."""


class _Decimal(float):
    """A number with a point or an exponent, which remembers how it was typed."""

    def __init__(self, typed: str) -> None:
        self._typed = typed

    def __str__(self) -> str:
        return self._typed


_DECODER = json.JSONDecoder(object_pairs_hook=JsonObject, parse_float=_Decimal)


def read_json(message: Message, text: str) -> tuple[Fault, ...]:
    """Fill a message, or raise `FaultsError`. Returns the warnings that only the text can show."""
    warnings: list[Fault] = []
    with faults_as(FaultsError):
        document = parse_json(text, _MOST_MARKS.get(message.DESCRIPTOR.name, MAX_MARKS))
    if faults := fill_message(message, document, warnings):
        raise FaultsError(faults)
    return tuple(warnings)


def parse_json(text: str, most_marks: int = MAX_MARKS) -> Any:
    text = text.replace("\u00a0", " ")
    if len(text) > _TOO_SHORT_TO_CRAWL:
        check_nesting(text, most_marks)
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        check_nesting(text, most_marks)  # a deep text or a long number is what else can fail
        if not isinstance(error, json.JSONDecodeError):
            raise
        raise NipponError(f"not readable JSON at line {error.lineno}, column {error.colno}: {_cause(error)}") from None


def _cause(error: json.JSONDecodeError) -> str:
    text, at = error.doc, error.pos
    if amount := _COMMA_THOUSANDS.search(text, max(0, at - len("000,0")), at + len("000,")):
        return f"write {amount[0].replace(',', '')}, not {amount[0]}"
    found = quoted(text[at:].partition("\n")[0]) if text[at:] else "the end"
    return f"{error.msg.removesuffix(' at')} at {found}"


def fill_message(message: Message, document: Any, warnings: list[Fault]) -> list[Fault]:
    """Set a message's fields from parsed JSON, and return the faults. What is probably not meant joins `warnings`."""
    reader = _Reader(warnings)
    with suppress(_TooManyFaults):
        reader.fill(message, document)
    return reader.faults


class _Field(NamedTuple):
    name: str
    descriptor: Any
    is_message: bool
    is_repeated: bool
    oneof: str | None
    plain_type: Any  # of the values that need no conversion, an enum's full names among them


@cache
def _fields_of(descriptor: Any) -> dict[str, _Field]:
    """By their names, in snake_case and in camelCase."""
    fields = {}
    for each in descriptor.fields:
        types = {each.TYPE_INT32: int, each.TYPE_UINT32: int, each.TYPE_BOOL: bool}
        plain_type = str if each.type in (each.TYPE_STRING, each.TYPE_ENUM) else types.get(each.type)
        oneof = each.containing_oneof and each.containing_oneof.name
        field = _Field(each.name, each, bool(each.message_type), each.is_repeated, oneof, plain_type)
        fields[each.name] = fields[each.json_name] = field
    return fields


class _TooManyFaults(Exception):
    pass


class _Reader:
    def __init__(self, warnings: list[Fault]) -> None:
        self.faults: list[Fault] = []
        self._warnings = warnings
        self._path: list[str | int] = []

    def fill(self, message: Any, document: Any) -> None:
        if type(document) is not JsonObject:
            self._refuse("must be an object in { }")
            return
        fields, given, path = _fields_of(message.DESCRIPTOR), set(), self._path
        for key, value in document:
            path.append(key)
            field = fields.get(key) or _field_spelt(key, fields)
            if field is None:
                self._refuse(unknown("field", key, message.DESCRIPTOR.fields_by_name))
            elif field.name in given:
                self._refuse("this field is given twice")
            else:
                given.add(field.name)
                if value is not None:
                    self._set(message, field, value)
            path.pop()

    def _set(self, message: Any, field: _Field, value: Any) -> None:
        name, descriptor, is_message, is_repeated, oneof, plain_type = field
        if oneof and message.WhichOneof(oneof):
            others = (each.name for each in descriptor.containing_oneof.fields)
            self._refuse(f"give only one of {listed(others, 'and')}")
        elif is_repeated and type(value) is not list:
            self._refuse("must be a list in [ ]")
        elif is_message and is_repeated:
            self._fill_each(getattr(message, name), value)
        elif is_message:
            getattr(message, name).SetInParent()
            self.fill(getattr(message, name), value)
        else:
            try:
                if is_repeated and {plain_type}.issuperset(map(type, value)):
                    getattr(message, name).extend(map(_stripped, value) if plain_type is str else value)
                    return
                if type(value) is plain_type:
                    setattr(message, name, _stripped(value) if plain_type is str else value)
                    return
            except (ValueError, TypeError):
                pass  # the conversion takes a short name, or says what is wrong
            self._convert(message, descriptor, value)

    def _fill_each(self, messages: Any, documents: list[Any]) -> None:
        for index, document in enumerate(documents):
            self._path.append(index)
            self.fill(messages.add(), document)
            self._path.pop()

    def _convert(self, message: Any, field: Any, value: Any) -> None:
        checkpoint()
        try:
            value = [_tidied(field, item) for item in value] if field.is_repeated else _tidied(field, value)
            ParseDict({field.name: value}, message)
        except (NipponError, ParseError, OverflowError) as error:
            self._refuse(_reason(error, field))
        if field.type == field.TYPE_INT32 and _DOTTED_THOUSANDS.fullmatch(typed := str(value)):
            advice = f"for thousands, write {typed.replace('.', '')}"
            self._warnings.append(Fault(self._place(), f"{typed} reads as {float(typed):g}; {advice}"))

    def _refuse(self, reason: str) -> None:
        self.faults.append(Fault(self._place(), reason))
        if len(self.faults) == _MAX_FAULTS:
            raise _TooManyFaults

    def _place(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{quoted(step)[1:-1]}" for step in self._path)
        return "".join(steps).removeprefix(".")


def _field_spelt(key: str, fields: dict[str, _Field]) -> _Field | None:
    """In any other case."""
    letters = plain(key[:_LONGEST_WORD]).replace("_", "")
    return next((field for field in fields.values() if field.name.replace("_", "") == letters), None)


def _reason(error: BaseException, field: Any) -> str:
    """Protobuf wraps the cause in words about its place, and some causes speak of Python's types."""
    while error.__cause__:
        error = error.__cause__
    if isinstance(error, NipponError | ParseError) or "range" in str(error):
        return printable(str(error)[:_LONGEST_REASON])
    kinds = {field.TYPE_STRING: "text in quotes", field.TYPE_BYTES: "bytes in base64"}
    return f"{'each entry ' * field.is_repeated}must be {kinds.get(field.type, 'a number')}"


def _tidied(field: Any, value: Any) -> Any:
    if (enum := field.enum_type) and type(value) is not int and str(value) not in enum.values_by_name:
        numbers = short_names(enum)
        word = plain(str(value)[:_LONGEST_WORD]).removeprefix(enum.values[0].name.removesuffix("UNSPECIFIED").lower())
        return numbers[read_word(word, list(numbers), enum.name.lower())]
    return _stripped(value) if isinstance(value, str) else value


def _stripped(text: str) -> str:
    return text if "\n" in text else text.strip()  # a file's lines keep their numbers


def left_out(position: Position, document: JsonObject) -> Iterator[Fault]:
    """The fields whose silent zero changes the game. Only a typed file can mean it: programs leave every zero out."""
    fields = _fields_of(position.DESCRIPTOR)
    given = {field.name: value for key, value in document if (field := _field_spelt(key, fields))}
    if given.get("extra_tiles") is None:
        yield Fault(
            "extra_tiles", "it is left out, so no extra x2 tile is left; give the number beside the board, or 0"
        )
    is_said_to_be_over = position.HasField("final_scoring_due")
    if given.get("final_turns_left") is None and position.marker >= names.GOLDEN_SPACE and not is_said_to_be_over:
        reason = f"it is left out with the marker on space {position.marker}, so the game is over"
        yield Fault("final_turns_left", f"{reason}; give the turns that all seats have left, or 0")
