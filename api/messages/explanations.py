"""A turn's sentence and consequences in a message."""

from nippon.api.messages.enums import Vocabulary
from nippon.engine.explain import ConsequenceKind, Explanation
from nippon.v1 import advisor_pb2, rules_pb2

_KINDS = Vocabulary(ConsequenceKind, advisor_pb2.ConsequenceKind)


def add_explanation(message: advisor_pb2.Suggestion | rules_pb2.PreviewTurnResponse, explanation: Explanation) -> None:
    message.sentence, add = explanation.sentence, message.consequences.add
    for each in explanation.consequences:
        kind = _KINDS.numbers[each.kind]
        add(kind=kind, seat=each.seat, subject=each.subject, before=each.before, after=each.after, text=each.text)
