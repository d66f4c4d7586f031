"""The software that plays a tournament."""

import platform
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version

from nippon.arena.tournament import Tournament


def deciding_versions(tournament: Tournament) -> dict[str, str]:
    """With another version of these, a bot is another bot."""
    versions = {"nippon-ai": version("nippon-ai")}
    if tournament.network is None and any(
        bot.kind == "mcts" and bot.network is None and bot.evaluator in (None, "network") for bot in tournament.bots
    ):
        from nippon.search import Network  # noqa: PLC0415 - only a searching bot loads the search

        versions["shipped network"] = Network.default().fingerprint
    return versions


def all_versions(tournament: Tournament) -> dict[str, str]:
    others = {}
    for name in "numpy", "scipy", "open-spiel":
        with suppress(PackageNotFoundError):
            others[name] = version(name)
    return deciding_versions(tournament) | others | {"python": platform.python_version(), "system": platform.platform()}
