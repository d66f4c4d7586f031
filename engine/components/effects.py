"""The table of effects: a line for each, with its key, its range and its words. `docs/rules.md` has the rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, SerializerFunctionWrapHandler, model_serializer

from nippon.engine.components.values import MOST_COUNT, MOST_YEN, Section
from nippon.engine.names import MULTIPLIERS, Action


def _count(words: str, most: int = MOST_COUNT) -> Any:
    """In the words, `{}` stands for the amount, and `{s}` for a plural's ending."""
    return Field(default=0, ge=0, le=most, strict=True, description=words)


def _yen(words: str) -> Any:
    return _count(words, MOST_YEN)


def _none_or_a_tile(multiplier: int) -> int:
    if multiplier and multiplier not in MULTIPLIERS:
        raise ValueError(f"must be {MULTIPLIERS[0]} to {MULTIPLIERS[-1]}, or left out, not {multiplier}")
    return multiplier


class Gains(Section):
    """What a factory, a trigger, a contract or a region can pay."""

    yen: int = _yen("{} yen")
    coal: int = _count("{} coal")
    blueprints: int = _count("{} blueprint{s}")
    vp: int = _count("{} VP")
    income_steps: int = _count("{} income step{s}")
    coal_steps: int = _count("{} coal step{s}")
    knowledge_steps: int = _count("{} knowledge step{s}")
    wild_goods: int = _count("{} wild good{s}")


class Once(Gains):
    goods: int = _count("{} good{s}")
    machines: int = _count("{} machine step{s}")
    ships: int = _count("{} free ship{s}")
    trains: int = _count("{} free train{s}")
    multiplier: Annotated[int, AfterValidator(_none_or_a_tile)] = _count("an x{} tile", MULTIPLIERS[-1])


class Lasting(Section):
    income_yen: int = _yen("+{} yen income")
    income_coal: int = _count("+{} coal income")
    free_wages: int = _count("{} colour{s} free of wages")
    knowledge_steps: int = _count("+{} step{s} per Knowledge")
    mines_steps: int = _count("+{} step{s} per Mines")
    coal_discount: int = _count("runs on {} less coal")
    extra_goods: int = _count("+{} good{s} per run")
    machine_discount: int = _yen("{} yen off machines")
    transport_discount: int = _yen("{} yen off ships and trains")
    export_yen: int = _yen("+{} yen per contract")
    export_vp: int = _count("+{} VP per contract")
    market_vp: int = _count("+{} VP per tile placed")
    ship_vp: int = _count("+{} VP per ship")
    train_influence: int = _count("+{} influence per train")
    keep_coal: int = _count("keeps {} coal at Consolidate")
    column_steps: int = _count("+{} income step{s} per column")
    coal_stars: int = _count("+{} coal star{s}")
    knowledge_stars: int = _count("+{} knowledge star{s}")


def _trigger(words: str) -> Any:
    """The words follow those of the gain."""
    return Field(default=Gains(), description=words)


class Triggers(Section):
    """A gain for each action."""

    @property
    def paying(self) -> dict[Action, Gains]:
        return {Action(action): gains for action, gains in self if any(vars(gains).values())}

    @model_serializer(mode="wrap")
    def _without_the_idle(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        paying = self.paying
        return {action: gains for action, gains in dump(self).items() if action in paying}


class On(Triggers):
    knowledge: Gains = _trigger("with each Knowledge action")
    produce: Gains = _trigger("with each Produce action")
    export: Gains = _trigger("with each Export action")
    invest: Gains = _trigger("with each later factory")
    mines: Gains = _trigger("with each Mines action")
    ships: Gains = _trigger("with each Ships action")
    machinery: Gains = _trigger("with each Machinery action")
    trains: Gains = _trigger("with each Trains action")
    market: Gains = _trigger("with each Market action")
    consolidate: Gains = _trigger("with each Consolidate")


class Each(Triggers):
    knowledge: Gains = _trigger("per knowledge step bought")
    produce: Gains = _trigger("per factory run")
    export: Gains = _trigger("per contract")
    mines: Gains = _trigger("per coal step bought")
    ships: Gains = _trigger("per ship bought")
    machinery: Gains = _trigger("per machine step bought")
    trains: Gains = _trigger("per train bought")
    market: Gains = _trigger("per tile placed")


class Effects(Section):
    """One factory's bonus."""

    once: Once = Once()
    lasting: Lasting = Lasting()
    unmodelled: str = ""
    on: On = On()
    each: Each = Each()


@dataclass(frozen=True, slots=True)
class Effect:
    """A line of the table, for code that goes through them all."""

    group: Literal["once", "lasting"]
    key: str
    least: int  # that does anything
    most: int
    words: str

    @property
    def is_yen(self) -> bool:
        return self.most == MOST_YEN

    def text(self, amount: object = "N") -> str:
        return self.words.format(amount, s="s" * (amount != 1))


def _lines(group: Literal["once", "lasting"], section: type[Section]) -> Iterator[Effect]:
    for key, field in section.model_fields.items():
        most = next(limit.le for limit in field.metadata if hasattr(limit, "le"))
        yield Effect(group, key, MULTIPLIERS[0] if key == "multiplier" else 1, most, str(field.description))


def _words(section: type[Triggers]) -> dict[Action, str]:
    return {Action(key): str(field.description) for key, field in section.model_fields.items()}


EFFECTS = (*_lines("once", Once), *_lines("lasting", Lasting))
GAINS = tuple(_lines("once", Gains))
TRIGGERS = {"on": _words(On), "each": _words(Each)}  # the actions that each takes, and its words for them
ONE_OF = ("ships", "trains", "multiplier")  # of `once`: each brings a choice, and a factory has at most one
