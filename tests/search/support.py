from pathlib import Path

from nippon.common.files import write_file
from nippon.engine import Record
from nippon.engine.components.boxes import keep_version
from nippon.search.network.shelf import fit_file


def saved_position(name):
    return Record.load(Path(__file__).with_name("positions") / f"{name}.txt").position


def lead(suggestion, seat):
    return suggestion.expected_vp[seat] - max(vp for other, vp in enumerate(suggestion.expected_vp) if other != seat)


def keep_as_fitted(components, players, network):
    """Put weights into the data folder, as a fit does."""
    keep_version(components)
    fit_file(components, players).parent.mkdir(exist_ok=True)
    write_file(fit_file(components, players), bytes(network))
