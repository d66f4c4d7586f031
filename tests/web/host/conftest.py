import json

import pytest

from nippon.web.host import library


@pytest.fixture
def ask(home):
    """`ask(name, **request)` is a call of the page, without HTTP."""
    with library() as calls:
        yield lambda name, /, **request: json.loads(calls[f"/library/{name}"](json.dumps(request).encode()))
