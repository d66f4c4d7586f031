"""A verdict for each turn of a record, and what the verdicts say of each player."""

from nippon.advice.review.judging import LEAST_CAP_MS as LEAST_CAP_MS
from nippon.advice.review.judging import Review as Review
from nippon.advice.review.judging import indexes_of as indexes_of
from nippon.advice.review.summary import SeatSummary as SeatSummary
from nippon.advice.review.summary import Summary as Summary
from nippon.advice.review.summary import summarise as summarise
from nippon.advice.review.verdict import GRADE_FLOORS as GRADE_FLOORS
from nippon.advice.review.verdict import Grade as Grade
from nippon.advice.review.verdict import Verdict as Verdict
