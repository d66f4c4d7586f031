"""Facts and figures joined into sentences. A turn's name is the subject, like "It" or "your turn"."""

from collections.abc import Sequence

from nippon.advice.reasons.facts import Fact
from nippon.advice.sources import source_words
from nippon.common.text import listed


def told(name: str, facts: Sequence[Fact]) -> str:
    """Empty for no facts."""
    return f"{name[0].upper()}{name[1:]} {_joined(facts)}." if facts else ""


def contrast(name: str, own: Sequence[Fact], others_name: str, others: Sequence[Fact]) -> str:
    if own and others:
        return f"{name} {_joined(own)}, while {others_name} {_joined(others)}."
    return told(name, own) or told(others_name, others)


def _joined(facts: Sequence[Fact]) -> str:
    joint = ", and " if any("," in each.words or " and " in each.words for each in facts) else " and "
    return joint.join(each.words for each in facts)


def account(parts: dict[str, float], total: int, is_exact: bool, worse_name: str) -> str:
    """The figures add up, with what is left over as "elsewhere"."""
    opening = f"The gain over {worse_name} " + (f"is {total} VP" if is_exact else f"should be {total} VP by the end")
    amounts = [(round(vp), f"{'from' if vp > 0 else 'on'} {source_words(source)}") for source, vp in parts.items()]
    amounts.append((total - sum(vp for vp, _ in amounts), "elsewhere"))
    more = [f"{vp} VP {words}" for vp, words in amounts if vp > 0]
    less = [f"{-vp} VP {words}" for vp, words in amounts if vp < 0]
    if len(more) == 1 and not less:
        return f"{opening}, all {amounts[0][1]}."
    return f"{opening}: {listed(more, 'and')}{', less ' + listed(less, 'and') if less else ''}."
