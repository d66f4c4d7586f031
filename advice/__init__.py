"""From a search's results to findings and words. Whoever shows them only lays them out."""

from nippon.advice.suggestions import advise

__all__ = ["advise"]
