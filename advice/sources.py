"""The sources of expected VP, in words."""

from nippon.engine.records import vp_sources
from nippon.search.forecasts import EARNED, TO_COME, UNEXPLAINED

LABELS = {
    EARNED: "Earned so far",
    **{source: vp_sources.LABELS[source] for source in TO_COME},
    UNEXPLAINED: "Unexplained",
}
_WITHIN_A_SENTENCE = {"ships": "ships at scorings", "bonuses": "bonuses", "unpaid_wages": "wages"}


def source_words(source: str) -> str:
    """Like "region places" or "the coal achievement"."""
    return _WITHIN_A_SENTENCE.get(source) or ("the " if "achievement" in source else "") + LABELS[source].lower()
