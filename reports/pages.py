"""The Jinja set-up of every page and picture. Whatever a template prints is escaped."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined


@cache
def environment() -> Environment:
    return Environment(
        loader=PackageLoader("nippon.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def render(template: str, /, **values: object) -> str:
    """Fill a file of `templates/`. Text that UTF-8 can't hold, as in some file names, is escaped."""
    return environment().get_template(template).render(values).encode(errors="backslashreplace").decode()
