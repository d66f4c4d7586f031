"""The network's view of each factory effect. The engine's table has the keys, and `features/effects.pxd` the sums.

Beside that, every effect and every trigger counts in a factory's rough worth (`features/appraisal.pxd`).
"""

from typing import NamedTuple


class View(NamedTuple):
    amounts: tuple[int, ...]  # that the varied sets of training give it
    trait: str  # that shows it when the factory is on offer
    input: str  # that shows it once the factory is built
    is_in_format_1: bool = True  # whether the networks of that format have met it


def _lasting(amounts: tuple[int, ...], name: str) -> View:
    return View(amounts, f"lasting.{name}", f"means.lasting.{name}")


VIEWS = {
    "once.yen": View((3000, 4000, 5000, 8000), "gains.yen", "means.yen"),
    "once.coal": View((2, 3, 4), "gains.coal", "means.coal"),
    "once.blueprints": View((1, 2, 3), "gains.blueprints", "means.blueprints"),
    "once.vp": View((3, 5, 8), "gains.vp", "promised_vp"),
    "once.income_steps": View((1, 2, 3), "gains.income_steps", "means.yen_income"),
    "once.coal_steps": View((1, 2, 3), "gains.coal_steps", "means.coal_income"),
    "once.knowledge_steps": View((1, 2, 3), "gains.knowledge_steps", "means.room"),
    "once.wild_goods": View((1, 2, 3), "goods", "effects.wild_goods", is_in_format_1=False),
    "once.goods": View((1, 2, 3), "goods", "factories.goods"),
    "once.machines": View((1, 2), "machines", "factories.with_machine"),
    "once.ships": View((1, 2, 3), "ships", "map.transport.built"),
    "once.trains": View((1, 2, 3), "trains", "map.transport.built"),
    "once.multiplier": View((2, 2, 3), "gains.vp", "achievements.multiplier", is_in_format_1=False),
    "lasting.income_yen": _lasting((1000, 2000, 3000), "income_yen"),
    "lasting.income_coal": _lasting((1, 2), "income_coal"),
    "lasting.free_wages": _lasting((1, 2), "free_wages"),
    "lasting.knowledge_steps": _lasting((1, 2), "knowledge_steps"),
    "lasting.mines_steps": _lasting((1, 2), "mines_steps"),
    "lasting.coal_discount": View((1, 2), "coal", "factories.coal_needed"),
    "lasting.extra_goods": View((1,), "output", "factories.output"),
    "lasting.machine_discount": _lasting((1000, 2000, 3000), "machine_discount"),
    "lasting.transport_discount": _lasting((1000, 2000, 3000), "transport_discount"),
    "lasting.export_yen": _lasting((1000, 2000, 3000), "export_yen"),
    "lasting.export_vp": _lasting((1, 2, 3), "export_vp"),
    "lasting.market_vp": _lasting((1, 2), "market_vp"),
    "lasting.ship_vp": _lasting((1, 2), "ship_vp"),
    "lasting.train_influence": _lasting((1, 2), "train_influence"),
    "lasting.keep_coal": View((1, 2, 4), "lasting_worth", "effects.keep_coal", is_in_format_1=False),
    "lasting.column_steps": View((1, 2), "gains.income_steps", "effects.column_steps", is_in_format_1=False),
    "lasting.coal_stars": View((1, 2), "gains.vp", "achievements.uncovered_units", is_in_format_1=False),
    "lasting.knowledge_stars": View((1, 2), "gains.vp", "achievements.uncovered_units", is_in_format_1=False),
}

# Triggers that do what a lasting effect does, and are also seen as that. All show in `effects.triggers`.
TRIGGERS_SEEN_AS = {
    "on.consolidate.yen": "income_yen",
    "on.consolidate.coal": "income_coal",
    "on.knowledge.knowledge_steps": "knowledge_steps",
    "on.mines.coal_steps": "mines_steps",
    "each.machinery.yen": "machine_discount",
    "each.ships.yen": "transport_discount",
    "each.trains.yen": "transport_discount",
    "each.export.yen": "export_yen",
    "each.export.vp": "export_vp",
    "each.market.vp": "market_vp",
}
