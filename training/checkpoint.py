"""What a training run needs to go on: its plan, how far it has come, and its weights. Reading one executes nothing."""

import io
import json
import math
import pickle
import re
import zipfile
from collections import OrderedDict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from nippon.common.files import write_file
from nippon.common.text import file_name
from nippon.engine import Components, NipponError
from nippon.engine.components import SHIPPED_SETS
from nippon.search import Network
from nippon.search.network.file import NO_SHIFTS, Calibration
from nippon.training.learning.model import Array, Model
from nippon.training.plan import Plan

_VERSION = 3
_PLAIN_FIELDS = ("width", "seed", "minutes", "adds", "starts_near")  # of a plan
_ONCE_SHIPPED = ("556756b8", "57ed6fe1")  # the networks of the releases that wrote formats 1 and 2
_UNSOUND = (
    OSError,
    EOFError,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    pickle.PickleError,
    zipfile.BadZipFile,
)


@dataclass
class Checkpoint:
    plan: Plan
    model: Model
    average: Model
    seconds: float = 0
    games: int = 0
    calibrations: tuple[Calibration, ...] = ()  # none until they have been measured
    rating_shifts: tuple[int, ...] = NO_SHIFTS

    def save(self, path: Path) -> None:
        plan, buffer = self.plan, io.BytesIO()
        run = {"version": _VERSION, "seconds": self.seconds, "games": self.games, "players": sorted(plan.players)}
        run |= {name: getattr(plan, name) for name in _PLAIN_FIELDS}
        run |= {"calibrations": self.calibrations, "rating_shifts": self.rating_shifts}
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr("run.json", json.dumps(run))
            if plan.start:
                archive.writestr("start.nnet", bytes(plan.start))
            if plan.components:
                archive.writestr("components.toml", plan.components.text)
            for folder, model in ("model", self.model), ("average", self.average):
                for name, values in model.state().items():
                    with archive.open(f"{folder}/{name}.npy", "w") as stream:
                        np.save(stream, values)
        write_file(path, buffer.getvalue())


def load_checkpoint(path: Path, start: Network | None = None, components: Components | None = None) -> Checkpoint:
    """Formats 1 and 2 only name their starting network and their set, so they need those that are not shipped."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(archive) if "run.json" in archive.namelist() else _read_earlier(archive, start, components)
    except NipponError as error:
        raise NipponError(f"{file_name(path)}: {error}") from None
    except _UNSOUND:
        raise NipponError(f"{file_name(path)}: this is not a sound checkpoint; delete it to start afresh") from None


def _read(archive: zipfile.ZipFile) -> Checkpoint:
    run, names = {"starts_near": False} | json.loads(archive.read("run.json")), archive.namelist()
    if run["version"] != _VERSION:
        raise NipponError(f"this version reads checkpoint formats 1 to {_VERSION}, not {run['version']}")
    plan = Plan(
        Network(archive.read("start.nnet")) if "start.nnet" in names else None,
        Components(archive.read("components.toml")) if "components.toml" in names else None,
        frozenset(run["players"]),
        **{name: run[name] for name in _PLAIN_FIELDS},
    )

    def model(folder: str) -> Model:
        own = (name for name in names if name.startswith(folder))
        return Model.from_state({Path(name).stem: np.load(io.BytesIO(archive.read(name))) for name in own})

    measured = tuple(Calibration(*each) for each in run["calibrations"]), tuple(run["rating_shifts"])
    return Checkpoint(plan, model("model/"), model("average/"), run["seconds"], run["games"], *measured)


def _read_earlier(archive: zipfile.ZipFile, start: Network | None, components: Components | None) -> Checkpoint:
    stored = _TorchFile(archive).load()
    settings, state = stored["settings"], stored["state"]
    network, _, units = settings["the starting network"].partition(", ")
    if network == "new":
        start = None
    elif not (start and start.fingerprint == network):
        if network not in _ONCE_SHIPPED:
            raise NipponError(f"its run began from the network {network}; give that with --network")
        start = Network.default()
    sets = {each.fingerprint: each for each in (*map(Components.shipped, SHIPPED_SETS), components) if each}
    if (fingerprint := settings["the components"]) not in ("varied", *sets):
        raise NipponError(f"its run is on the components {fingerprint}; give those with --components")
    players = frozenset(map(int, re.findall(r"\d", settings.get("the players", "234"))))
    plan = Plan(start, sets.get(fingerprint), players, int(units.removesuffix(" units") or 0), settings["the seed"])
    model, average = state["learner"]["model"], state["learner"]["average"]
    average = {name: average[f"module.{name}" if stored["version"] == 1 else name] for name in model}
    return Checkpoint(plan, Model.from_state(model), Model.from_state(average), state["seconds"], state["games"])


class _TorchFile(pickle.Unpickler):
    """PyTorch wrote formats 1 and 2. Only plain values and arrays are made of them."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        super().__init__(io.BytesIO(archive.read("archive/data.pkl")))
        self._archive = archive

    def find_class(self, module: str, name: str) -> Any:
        known = {"OrderedDict": OrderedDict, "_rebuild_tensor_v2": _array, "FloatStorage": "<f4", "LongStorage": "<i8"}
        return known[name]

    def persistent_load(self, pid: Any) -> Array:
        _, kind, key, *_ = pid
        return np.frombuffer(self._archive.read(f"archive/data/{key}"), kind)


def _array(storage: Array, offset: int, shape: tuple[int, ...], *_: object) -> Array:
    return storage[offset : offset + math.prod(shape)].reshape(shape)
