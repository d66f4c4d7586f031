"""The two clients are made from one list of calls."""

import inspect
import re
from collections.abc import AsyncGenerator, Generator

import pytest

from nippon.api import AsyncClient, Client
from nippon.v1 import advisor_pb2, rules_pb2

METHODS = [
    (re.sub(r"(?<=.)(?=[A-Z])", "_", method.name).lower(), getattr(module, method.output_type.name), method)
    for module in (advisor_pb2, rules_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
]


@pytest.mark.parametrize(("name", "response", "method"), METHODS, ids=[name for name, _, _ in METHODS])
def test_both_clients_offer_every_call_with_the_same_parameters_and_their_own_types(name, response, method):
    blocking, awaited = getattr(Client, name), getattr(AsyncClient, name)
    signatures = inspect.signature(blocking), inspect.signature(awaited)
    assert signatures[0].parameters == signatures[1].parameters
    assert (blocking.__name__, "timeout" in signatures[0].parameters, bool(awaited.__doc__)) == (name, True, True)
    returned = [signature.return_annotation for signature in signatures]
    if method.server_streaming:
        assert returned == [Generator[response, None, None], AsyncGenerator[response, None]]
        assert inspect.isasyncgenfunction(awaited)
    else:
        assert returned == [response, response]
        assert inspect.iscoroutinefunction(awaited)
