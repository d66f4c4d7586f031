import csv
import re

import pytest

from nippon.engine import NipponError
from tests.helpers import GAMES, RECORDS, reference_game

ILLEGAL_TURNS = [
    (table.parent / row["record"], int(row["lines_kept"]), row["turn"])
    for table in sorted(GAMES.glob("*/illegal.tsv"))
    for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t")
]


def test_all_reference_material_is_found():
    assert (len(RECORDS), len(ILLEGAL_TURNS)) == (37, 249)


@pytest.mark.parametrize("name", [f"{path.parent.name}/{path.name}" for path in RECORDS])
def test_a_game_replays_with_every_commented_figure_equal(name):
    record = reference_game(name)
    lines = (GAMES / name).read_text().splitlines()
    assert record.position.finished
    for played in record.turns:
        after = played.before.apply(played.turn)
        mover = after.table.players[played.before.seat_to_move]
        vp = " ".join(map(str, after.vp))
        figures = f"vp {vp} | yen {mover.yen} coal {mover.coal} blueprints {mover.blueprints}"
        if name.startswith("effects"):
            figures += f" wild {mover.wild_goods} | steps {mover.income_step} {mover.coal_step} {mover.knowledge_step}"
        assert played.comment == figures
        typed = lines[played.line - 1].partition("#")[0].strip()
        assert str(played.turn) in (typed, re.sub(r"/\w+", "", typed))  # some name a tile that needs no naming
    assert tuple(score.total for score in record.position.scores()) == record.position.vp
    if name.startswith("effects"):
        assert lines[-1].endswith(f"# winners {' '.join(map(str, record.position.winners))}")


@pytest.mark.parametrize(("path", "lines_kept", "turn"), ILLEGAL_TURNS)
def test_an_illegal_turn_is_refused_with_a_reason(path, lines_kept, turn):
    record = reference_game(f"{path.parent.name}/{path.name}")
    position = next(played.before for played in record.turns if played.line > lines_kept)
    assert position.choices()
    with pytest.raises(NipponError) as refusal:
        position.apply(turn)
    assert "None" not in str(refusal.value)
