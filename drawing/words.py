"""Words that fit a piece. Its tooltip has them whole."""

from nippon.engine.components.effects import Effects, Gains
from nippon.engine.explain.words import effects_text

_LONGEST_BONUS = 500  # an owner's own words may be of any length, and pictures are cached
_SHORT_GAINS = {
    "yen": "\u00a5{}",
    "coal": "{} coal",
    "blueprints": "{} blueprints",
    "vp": "{} VP",
    "income_steps": "\u2191{}",
    "coal_steps": "coal\u2191{}",
    "knowledge_steps": "know.\u2191{}",
    "wild_goods": "{} wild",
}


def short_gains(gains: Gains, letters: int = 14) -> str:
    parts = [form.format(amount) for key, form in _SHORT_GAINS.items() if (amount := getattr(gains, key))]
    return shortened(" ".join(parts) or "nothing", letters)


def bonus_text(effects: Effects, when_built: str = " when built") -> str:
    return shortened(effects_text(effects, when_built), _LONGEST_BONUS)


def shortened(words: str, letters: int) -> str:
    return words if len(words) <= letters else words[: letters - 1] + "\u2026"
