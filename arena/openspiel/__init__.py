"""Importing this module registers the game with OpenSpiel: `pyspiel.load_game("nippon(players=3)")`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from nippon.arena.openspiel.moments import Chances, Moment, Playing, SetUp, moment_at
from nippon.arena.openspiel.observations import HistoryObserver, Observer, described
from nippon.common.extras import require
from nippon.engine import Components, NipponError, Position, Turn, names
from nippon.engine.stepping import END_TURN, Phase
from nippon.engine.table.amounts import has_wild_goods
from nippon.engine.table.opening import check_player_count

pyspiel = require("pyspiel", "openspiel", "OpenSpiel")

__all__ = ["NipponGame", "NipponState"]

_PARAMETERS = {"players": 2, "components": ""}  # a components file, or a shipped set's name
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)

_GAME_TYPE = pyspiel.GameType(
    short_name="nippon",
    long_name="Nippon (2015)",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=max(names.PLAYER_COUNTS),
    min_num_players=min(names.PLAYER_COUNTS),
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_PARAMETERS,
)


class NipponGame(pyspiel.Game):  # type: ignore[name-defined,misc]
    def __init__(self, params: dict[str, Any] | None = None, components: Components | None = None) -> None:
        chosen: dict[str, Any] = _PARAMETERS | (params or {})
        players, path = chosen["players"], chosen["components"]
        check_player_count(players)
        self.components = components or (Components.load(path) if path else Components.default())
        self._beginning = SetUp(players, self.components)
        self._observer = Observer(players, self.components)
        numbers = self.components.numbers
        steps_an_amount = 2 if has_wild_goods(self.components) else 1
        longest_move = 3 + names.MOST_PER_ACTION * (1 + steps_an_amount * len(names.PRODUCTS))  # an export, and the end
        info = pyspiel.GameInfo(
            num_distinct_actions=END_TURN + 1,
            max_chance_outcomes=len(numbers.cities.tiles) * names.CITY_SLOTS,
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=names.TURN_LIMIT * longest_move + players * sum(map(numbers.track_top, names.TRACKS)),
        )
        super().__init__(_GAME_TYPE, info, params or {})

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel's own pickle would restore only its C++ half."""
        return NipponGame, (self.get_parameters(), self.components)

    def new_initial_state(self) -> NipponState:
        return NipponState(self, self._beginning)

    def state_at(self, position: Position) -> NipponState:
        """A state that starts from this position, with no history."""
        if (position.players, position.components) != (self._beginning.players, self.components):
            raise NipponError(f"this game has {self._beginning.players} players and the set {self.components.name}")
        return NipponState(self, moment_at(position))

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> Any:
        if params:
            raise NipponError(f"the observer takes no parameters, but got {params}")
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return Observer(self._beginning.players, self.components)
        return HistoryObserver(iig_obs_type.public_info)


class NipponState(pyspiel.State):  # type: ignore[name-defined,misc]
    def __init__(self, game: NipponGame, moment: Moment) -> None:
        super().__init__(game)
        self._start = self.moment = moment

    @property
    def position(self) -> Position | None:
        """As it was before the turn or draw under way; None during set-up."""
        return None if isinstance(self.moment, SetUp) else self.moment.position

    @property
    def turn(self) -> Turn:
        """The turn under way, as far as it has been chosen."""
        return self.moment.turn if isinstance(self.moment, Playing) else Turn()

    def current_player(self) -> int:
        if not isinstance(self.moment, Playing):
            return _CHANCE
        return _TERMINAL if self.is_terminal() else self.moment.cursor.seat

    def is_terminal(self) -> bool:
        return isinstance(self.moment, Playing) and self.moment.cursor.phase == Phase.GAME_OVER

    def chance_outcomes(self) -> Chances:
        return [] if isinstance(self.moment, Playing) else self.moment.chances()

    def returns(self) -> list[float]:
        if isinstance(self.moment, SetUp):
            return [0.0] * self.moment.players
        position = self.moment.position
        return utilities(position.winners, position.players) if self.is_terminal() else [0.0] * position.players

    def observation_tensor(self, player: int | None = None) -> list[float]:
        """OpenSpiel's own way there builds a new game state, and copies each part number by number."""
        observer: Observer = self.get_game()._observer
        seat = self.current_player() if player is None else player
        if not 0 <= seat < observer.players:
            raise pyspiel.SpielError(f"the players are 0 to {observer.players - 1}, not {seat}")
        return observer.values(self.moment, seat)

    def _legal_actions(self, player: int) -> list[int]:
        return self.moment.cursor.legal_steps() if isinstance(self.moment, Playing) else []

    def _apply_action(self, action: int) -> None:
        self.moment = self.moment.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if isinstance(self.moment, Playing):
            return self.moment.describe(action) if player != _CHANCE else f"outcome {action}"
        if player != _CHANCE:
            return f"step {action}"
        return self.moment.describe(action) if action in dict(self.moment.chances()) else f"outcome {action}"

    def __str__(self) -> str:
        return described(self.moment)


def utilities(winners: Sequence[int], players: int) -> list[float]:
    """1 for a sole winner, and the losers share -1. Tied winners split the win."""
    return [((seat in winners) * players / len(winners) - 1) / (players - 1) for seat in range(players)]


pyspiel.register_game(_GAME_TYPE, NipponGame)
