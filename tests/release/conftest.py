import pytest

from tests.release.support import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    """The folder of a pinned release. Whatever writes works on a copy."""
    return request.param
