"""The software that plays a tournament."""

import platform
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version


def own_version() -> str:
    return version("nippon-ai")


def all_versions() -> dict[str, str]:
    versions = {"nippon-ai": own_version()}
    for name in "numpy", "scipy", "open-spiel":
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    return versions | {"python": platform.python_version(), "system": platform.platform()}
