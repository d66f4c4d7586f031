"""A verdict for each turn of a record: what it gave away against the best turn found, and why."""

from nippon.search.reasons import lead as lead
from nippon.search.review.judging import LEAST_CAP_MS as LEAST_CAP_MS
from nippon.search.review.judging import Review as Review
from nippon.search.review.judging import indexes_of as indexes_of
from nippon.search.review.summary import SeatSummary as SeatSummary
from nippon.search.review.summary import summarise as summarise
from nippon.search.review.verdict import GRADE_FLOORS as GRADE_FLOORS
from nippon.search.review.verdict import Grade as Grade
from nippon.search.review.verdict import Verdict as Verdict
from nippon.search.review.verdict import loss_text as loss_text
from nippon.search.review.verdict import widest_lead as widest_lead
