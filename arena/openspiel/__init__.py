"""Importing this module registers the game with OpenSpiel: `pyspiel.load_game("nippon(players=3)")`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from nippon.arena.openspiel.moments import Chances, Moment, Playing, SetUp, moment_at
from nippon.arena.openspiel.observations import Observer, described
from nippon.common.extras import require
from nippon.engine import Components, NipponError, Position, Turn, names
from nippon.engine.stepping import END_TURN, Phase
from nippon.engine.table.opening import check_player_count

pyspiel = require("pyspiel", "openspiel", "OpenSpiel")

__all__ = ["NipponGame", "NipponState"]

_PARAMETERS = {"players": 2, "components": ""}  # the path of a components file, or nothing for the shipped set
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_LONGEST_MAIN_MOVE = 3 + names.MOST_PER_ACTION * (1 + len(names.PRODUCTS))  # an export, with the turn's end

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
        numbers = self.components.numbers
        info = pyspiel.GameInfo(
            num_distinct_actions=END_TURN + 1,
            max_chance_outcomes=len(numbers.cities.tiles) * names.CITY_SLOTS,
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=names.TURN_LIMIT * _LONGEST_MAIN_MOVE + players * sum(map(numbers.track_top, names.TRACKS)),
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
        observation = require("open_spiel.python.observation", "openspiel", "OpenSpiel")
        return observation.IIGObserverForPublicInfoGame(iig_obs_type, params)


class NipponState(pyspiel.State):  # type: ignore[name-defined,misc]
    def __init__(self, game: NipponGame, moment: Moment) -> None:
        super().__init__(game)
        self.moment = moment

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
        vp = self.moment.position.vp
        return utilities(vp) if self.is_terminal() else [0.0] * len(vp)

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


def utilities(vp: Sequence[int]) -> list[float]:
    """1 for a sole winner, and the losers share -1. Tied winners split the win."""
    best, players = max(vp), len(vp)
    return [((own == best) * players / vp.count(best) - 1) / (players - 1) for own in vp]


pyspiel.register_game(_GAME_TYPE, NipponGame)
