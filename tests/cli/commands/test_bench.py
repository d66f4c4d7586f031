import json


def test_bench_gives_each_figure_and_a_signature_that_repeats(nippon):
    first, second = (json.loads(nippon("bench", "--time", "5", "--json").out)["players"] for _ in range(2))
    speeds = {"playout_turns_per_second", "playout_iterations_per_second", "iterations_per_second"}
    assert list(first) == ["2", "4"]
    for players, figures in first.items():
        assert set(figures) == speeds | {"signature"}
        assert all(figure > 0 for figure in figures.values())
        assert figures["signature"] == second[players]["signature"]


def test_bench_prints_a_table(nippon):
    assert "Iterations a second, default search" in nippon("bench", "--time", "1").out
