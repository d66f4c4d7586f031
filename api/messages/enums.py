"""The engine's words as protobuf's numbers, and back."""

from enum import StrEnum
from typing import Any, Generic, TypeVar, cast

from google.protobuf.descriptor import EnumDescriptor

from nippon.engine import Action, Colour, Product
from nippon.engine.names import Achievement, RewardKind, Track
from nippon.v1 import advisor_pb2, names_pb2

Word = TypeVar("Word", bound=StrEnum)


def short_names(enum: Any) -> dict[str, int]:
    """An enum's numbers by their names without the prefix: `red` for COLOUR_RED."""
    values = cast("EnumDescriptor", enum).values
    prefix = values[0].name.removesuffix("UNSPECIFIED")
    return {value.name.removeprefix(prefix).lower(): value.number for value in values if value.number}


class _Words(dict[int, Word]):
    def __missing__(self, number: int) -> Word:
        """A number with no word is passed on as text, for the engine's checks to refuse in its place."""
        return cast("Word", str(number or "unspecified"))


class Vocabulary(Generic[Word]):
    def __init__(self, words: type[Word], enum: Any) -> None:
        numbers = short_names(enum.DESCRIPTOR)
        self.numbers: dict[Word | None, Any] = {word: numbers[word] for word in words}
        self.words = _Words({numbers[word]: word for word in words})
        self.numbers[None] = 0


ACHIEVEMENTS = Vocabulary(Achievement, names_pb2.Achievement)
ACTIONS = Vocabulary(Action, names_pb2.Action)
COLOURS = Vocabulary(Colour, names_pb2.Colour)
PRODUCTS = Vocabulary(Product, names_pb2.Product)
REWARD_KINDS = Vocabulary(RewardKind, names_pb2.RewardKind)
TRACKS = Vocabulary(Track, names_pb2.Track)
EVALUATORS = short_names(advisor_pb2.Evaluator.DESCRIPTOR)  # by name, so that a client need not load the search
