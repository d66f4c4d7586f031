"""Component sets as the page sends and takes them."""

from functools import lru_cache

from nippon.engine import Components
from nippon.engine.components import is_shipped, kept_with_the_set
from nippon.engine.components.forms import components_from_json
from nippon.web.host.models import Source


def components_from(source: Source) -> Components:
    return _parsed(source.text) if source.text else Components.shipped(source.name or "")


def source_of(components: Components) -> dict[str, str]:
    """A set of the user's own travels whole, so a game's numbers never depend on what the service has loaded."""
    return {"name": components.name} if is_shipped(components) else {"json": _json(components)}


@kept_with_the_set
def _json(components: Components) -> str:
    return components.numbers.model_dump_json(exclude_defaults=True)


_parsed = lru_cache(maxsize=16)(components_from_json)
