"""Something that a player can check on the table."""

from typing import NamedTuple

from nippon.engine.components.schema import Numbers

_VP_PER_FACTORY_PRICE = 3


class Fact(NamedTuple):
    topic: str  # two turns' facts of one topic can be set against each other
    words: str  # they follow a turn's name, like "takes first place in region 2"
    worth: float  # roughly, in VP. It only decides which facts are told, and is never shown
    source: str = ""  # the source of VP that it bears on, if any
    with_vp: str = ""  # the words with its VP, for when the forecast is sure of that source; `words` may then be empty


def yen_worth(yen: int, numbers: Numbers) -> float:
    return _VP_PER_FACTORY_PRICE * yen / max(1, numbers.costs.factory)
