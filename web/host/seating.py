"""Who plays, as the page and as the terminal have it. The terminal gives all its bots one strength."""

from collections.abc import Sequence
from typing import Any

from nippon.api.saved_settings import Settings
from nippon.web.host.models import Game, Seat


def settings_for(game: Game, old: Settings | None) -> Settings:
    """What only the terminal uses stays as it was."""
    changes = {"seed": game.seed, "table": game.kind == "table", "question": None, **_players(game.seats)}
    return (old or Settings(format=1, seed=game.seed)).model_copy(update=changes)


def seats_from(names: Sequence[str], settings: Settings | None, kept: Sequence[Seat]) -> list[Seat]:
    """The page's seats stand, unless the terminal has changed who plays."""
    if len(kept) != len(names) or (settings and settings != settings.model_copy(update=_players(kept))):
        kept = [_seat(seat, settings) for seat in range(len(names))]
    return [seat.model_copy(update={"name": name}) for seat, name in zip(kept, names, strict=True)]


def _players(seats: Sequence[Seat]) -> dict[str, Any]:
    people = tuple(index for index, seat in enumerate(seats) if seat.level is None)
    if not (bot := next((seat for seat in seats if seat.level is not None), None)):
        return {"people": people}
    time_ms = None if bot.level or bot.elo else round(1000 * bot.seconds)
    return {"people": people, "level": bot.level, "elo": bot.elo, "time_ms": time_ms}


def _seat(seat: int, settings: Settings | None) -> Seat:
    if settings is None or seat in settings.people:
        return Seat(level=None, seconds=1)
    bot = Seat(level=settings.level, seconds=(settings.time_ms or 1000) / 1000)
    return bot.model_copy(update={"elo": settings.elo}) if settings.elo else bot
