"""The turns that a query asks about, as steps."""

from collections.abc import Iterator, Sequence
from itertools import islice

from nippon.common.text import quoted
from nippon.engine import Fault, IllegalTurnError, NipponError, Position, Turn
from nippon.engine.stepping import END_TURN, UPGRADE, Cursor, cursor_of, turn_endings, walk_turn
from nippon.search.mcts.root.scope import Scope

Steps = tuple[int, ...]


class FirstTurns:
    """Check `faults` before using it. A listed turn that is not possible here is `ignored`, while any is left."""

    def __init__(
        self, position: Position, partial: Turn | str | None, only: Sequence[Turn | str], exclude: Sequence[Turn | str]
    ) -> None:
        self.faults: list[Fault] = []
        self.ignored: list[Fault] = []
        self._position = position
        self._banned: set[Steps] = set()
        self._excluded: dict[bytes, Cursor] = {}
        start: Steps = ()
        try:
            start = tuple(walk_turn(position, partial).steps) if partial else ()
        except NipponError as error:
            self.faults.append(Fault("partial_turn", str(error)))
        for _, steps, ending in self._read("exclude_turns", exclude):
            if ending:
                self._excluded[ending.key()] = ending
            else:
                self._banned.add(steps)
        ignored_exclusions = len(self.ignored)
        asked: list[Steps] = [] if only else [start]
        for path, steps, _ in self._read("only_turns", only):
            if steps[: len(start)] == start:
                asked.append(steps)
            elif start[: len(steps)] == steps:
                asked.append(start)
            else:
                self.ignored.append(Fault(path, f"does not begin with the partial turn {quoted(partial)}"))
        if not asked:
            self.faults += self.ignored[ignored_exclusions:]
        found = {steps: list(islice(self._turns_from(steps), 2)) for steps in asked}
        self._examples = {steps: turns[0] for steps, turns in found.items() if turns}
        self.leave_no_choice = len(found.get((), ())) == 1
        if not self._examples and not self.faults:
            self.faults.append(Fault("exclude_turns", "these leave no turn to suggest"))

    def scope(self) -> Scope:
        # Pruning counts on the turns that it leaves in: an upgrade's use, or a better twin.
        unpruned = (
            bool(self._excluded)
            or any(len(ban) > 1 or ban[0] >= UPGRADE for ban in self._banned)
            or any(
                example[0] >= UPGRADE and all(step >= UPGRADE for step in steps)
                for steps, example in self._examples.items()
            )
        )
        root = cursor_of(self._position)
        return Scope(root, list(self._examples), sorted(self._banned), list(self._excluded.values()), unpruned)

    def _read(self, name: str, turns: Sequence[Turn | str]) -> Iterator[tuple[str, Steps, Cursor | None]]:
        """Each turn's place, its steps, and the state after it if it is complete."""
        for index, turn in enumerate(turns):
            try:
                walk = walk_turn(self._position, turn)
                ending = walk.end() if END_TURN in walk.cursor.legal_steps() or not walk.steps else None
                yield f"{name}[{index}]", tuple(walk.steps), ending
            except NipponError as error:
                # A blank or unreadable turn is a mistake anywhere, and an ambiguous one is possible here.
                kind = self.ignored if type(error) is IllegalTurnError and str(turn).strip() else self.faults
                kind.append(Fault(f"{name}[{index}]", str(error)))

    def _turns_from(self, beginning: Steps) -> Iterator[Steps]:
        """The whole turns that begin so and are not left out, those without upgrades first."""
        cursor = cursor_of(self._position).copy()
        for step in beginning:
            cursor.take(step)
        if any(self._is_banned(beginning[:length]) for length in range(len(beginning) + 1) if self._banned):
            return
        endings = [(beginning, cursor)] if END_TURN in beginning else turn_endings(cursor, beginning, self._longer)
        yield from (steps for steps, ending in endings if ending.key() not in self._excluded)

    def _longer(self, steps: Steps, _: Cursor, step: int) -> Steps | None:
        return None if self._banned and self._is_banned((*steps, step)) else (*steps, step)

    def _is_banned(self, steps: Steps) -> bool:
        """Upgrades before the action don't get round a ban."""
        action = next((index for index, step in enumerate(steps) if step < UPGRADE), 0)
        return steps in self._banned or steps[action:] in self._banned
