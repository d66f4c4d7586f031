"""A turn in the making: picked from menus, typed in notation, or a mix of both."""

from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

from nippon.cli.screen import FAINT, HEADING, columns
from nippon.common.text import counted, whole_number
from nippon.engine import Action, Choice, NipponError, NotationError, Position, Turn, names, parse_turn
from nippon.engine.explain.words import effects_text, gains_text

_MOVE_WORDS = (*names.ACTIONS, "upgrade")
_FINISH = 0


class TurnMenu:
    def __init__(self, position: Position) -> None:
        self.position = position
        self._stages = [Turn()]

    @property
    def partial(self) -> Turn:
        return self._stages[-1]

    @property
    def prefix(self) -> str:
        """What typed words are added to."""
        notation = str(self.partial)
        return notation and notation + (" " if self.partial.action and not self.partial.upgrades_after else "; ")

    def back(self) -> bool:
        """Take back the last choice, if there is one."""
        return len(self._stages) > 1 and bool(self._stages.pop())

    def take(self, typed: str) -> Turn | None:
        """Add a menu's number or some notation. Gives the turn once it is to be played, or raises `NipponError`."""
        choices, complete = self.position.choices(self.partial), self.position.is_complete(self.partial)
        number = whole_number(typed.removesuffix(".")) if typed else _FINISH
        if number is None:
            turn = self._read(typed)
            done = self.position.is_complete(turn)
        elif number == _FINISH and complete:
            turn, done = self.partial, True
        elif 1 <= number <= len(choices):
            turn = choices[number - 1].turn
            done = not self.position.choices(turn)
        else:
            raise NotationError(f"the menu goes from {int(not complete)} to {len(choices)}")
        if not done:
            self._go_on(turn)
        return turn if done else None

    def _go_on(self, turn: Turn) -> None:
        """Skip a menu of one entry, unless that would end the turn unasked."""
        while not self.position.is_complete(turn) and len(choices := self.position.choices(turn)) == 1:
            if not self.position.choices(choices[0].turn):
                break
            turn = choices[0].turn
        self._stages.append(turn)

    def _read(self, typed: str) -> Turn:
        """As the rest of the turn so far; or else, if it begins like one, as a turn of its own."""
        try:
            return self.position.canonical(self.prefix + "; " * typed.startswith("upgrade") + typed)
        except NipponError:
            if not (self.partial.action and typed.startswith(_MOVE_WORDS) and (turn := parse_turn(typed)).action):
                raise
        return self.position.canonical(
            replace(turn, upgrades_before=turn.upgrades_before or self.partial.upgrades_before)
        )

    def view(self) -> RenderableType:
        grid = columns("", "", "")
        grid.columns[0].justify = "right"
        if self.position.is_complete(self.partial):
            grid.add_row(Text(str(_FINISH), HEADING), "End the turn", Text("or just press Enter", FAINT))
        for number, choice in enumerate(self.position.choices(self.partial), 1):
            grid.add_row(Text(str(number), HEADING), choice.label, Text(self._note(choice), FAINT))
        return grid

    def _note(self, choice: Choice) -> str:
        """What somebody who does not know the components by heart needs for this choice."""
        old, new = self.partial, choice.turn
        position, numbers = self.position, self.position.components.numbers
        board = position.table.players[position.seat_to_move]
        if new.action and not old.action:
            return _action_note(position, new.action)
        if new.worker and not old.worker:
            return "a colour that you hold" if new.worker in board.workers else "a new colour for your wages"
        if new.factory and not old.factory:
            needed = numbers.level(names.product_of(new.factory)).knowledge
            return f"{effects_text(numbers.factories[new.factory], when_built='')}; needs knowledge {needed}"
        if len(new.products) > len(old.products):
            return f"level {numbers.level_of(new.products[-1])}"
        if len(new.deliveries) > len(old.deliveries):
            return f"pays {gains_text(numbers.contract(new.deliveries[-1].contract))}"
        if len(new.placements) > len(old.placements):
            return f"gains {gains_text(numbers.regions.bonus[names.CITIES.index(new.placements[-1].city) // 2])}"
        if new.reward and new.reward != old.reward:
            if new.reward.achievement:
                score = position.scores()[position.seat_to_move]
                units = score.achievements[names.ACHIEVEMENTS.index(new.reward.achievement)].units
                return f"{counted(units, 'unit')} so far"
            bonus = getattr(numbers.rewards.bonus, new.reward.kind, 0)
            return f"gains {bonus} {new.reward.kind}" if bonus else ""
        if new.upgrades_before != old.upgrades_before or new.upgrades_after != old.upgrades_after:
            return f"one step for {counted(numbers.costs.upgrade_blueprints, 'blueprint')}"
        return ""


def _action_note(position: Position, action: Action) -> str:
    costs, outlook = position.components.numbers.costs, position.outlook(position.seat_to_move)
    return {
        Action.KNOWLEDGE: "buy knowledge, which better factories need",
        Action.PRODUCE: "spend coal to make goods",
        Action.EXPORT: "deliver goods for contracts",
        Action.INVEST: f"build a factory for {costs.factory} yen",
        Action.MINES: "buy steps on the coal track",
        Action.SHIPS: f"{outlook.transport_price} yen each; they earn VP at scorings",
        Action.MACHINERY: f"{outlook.machine_price} yen a step; factories make more goods",
        Action.TRAINS: f"{outlook.transport_price} yen each; they add influence",
        Action.MARKET: "spend goods to place influence tiles",
        Action.CONSOLIDATE: f"start afresh with {outlook.yen_income} yen and {outlook.coal_income} coal"
        + f", less {outlook.wage_bill} in wages" * bool(outlook.wage_bill),
    }[action]
